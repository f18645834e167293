"""Finds the passages, and the documents, that fit a question."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from resources.index.current import ready
from resources.index.ranges import allowed_positions
from resources.index.terms import words_of
from resources.passages import Passage
from resources.schemes.base import Resource
from resources.search.query import QueryWord, content_words
from resources.search.ranking import best_rows, score_words
from resources.search.shelf import Shelf, ShelfChanged, shelf_of

_SUGGESTED_COVERAGE = 0.5


@dataclass(frozen=True)
class Hit:
    passage: Passage
    # Comparable only within one search.
    score: float
    # The share of the query's content words that the passage holds, rare words counting more.
    coverage: float


def search(
    resources: Iterable[Resource],
    query: str,
    *,
    limit: int = 8,
    pages: str = "",
    chapter: str = "",
    log: Callable[[str], None] | None = None,
) -> list[Hit]:
    """The best passages of these resources, best first."""
    scope = ready(resources)
    allowed = allowed_positions(scope, pages=pages, chapter=chapter) if pages or chapter else {}
    words = content_words(query)
    if not words or limit < 1:
        return []
    for reload in (False, True, True):
        with suppress(ShelfChanged):
            shelf = shelf_of(scope, reload=reload)
            return _hits(shelf, words, allowed, limit) if shelf else []
    return []


def suggest_documents(resources: Iterable[Resource], text: str, limit: int = 3) -> list[Resource]:
    by_uri = {resource.uri: resource for resource in resources}
    hits = search(by_uri.values(), text, limit=20)
    uris = (hit.passage.uri for hit in hits if hit.coverage >= _SUGGESTED_COVERAGE)
    return [by_uri[uri] for uri in dict.fromkeys(uris)][:limit]


def _hits(
    shelf: Shelf, words: Sequence[QueryWord], allowed: dict[str, set[int]], limit: int
) -> list[Hit]:
    mask = shelf.mask(allowed)
    if not mask.any():
        return []
    scored = score_words(shelf, words, mask)
    rows = best_rows(scored.scores, limit)
    return [
        Hit(passage, float(scored.scores[row]), _coverage(passage, words, scored.weights))
        for row, passage in zip(rows, shelf.passages(rows), strict=True)
    ]


def _coverage(passage: Passage, words: Sequence[QueryWord], weights: Sequence[float]) -> float:
    held = set(words_of(f"{passage.title} {passage.heading} {passage.text}"))
    pairs = zip(words, weights, strict=True)
    return sum(weight for word, weight in pairs if any(map(word.is_form, held))) / sum(weights)
