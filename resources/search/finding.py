"""Finds the passages, and the documents, that fit a question."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from resources.index.current import ready_resources
from resources.index.ranges import allowed_positions
from resources.passages import Passage
from resources.schemes.base import Resource
from resources.search.corpus import Corpus, CorpusChanged, Rows, Scores, corpus_of
from resources.search.meaning import fuse_with_similarity
from resources.search.query import QueryWord, content_words, words_found_in
from resources.search.ranking import best_rows, score_words

Found = TypeVar("Found")

_SUGGESTED_COVERAGE = 0.5
_CANDIDATES_A_SUGGESTION = 3
_LOADS_OF_A_CHANGING_CORPUS = 3


@dataclass(frozen=True)
class Hit:
    passage: Passage
    # Comparable only within one search.
    score: float
    # The share of the query's content words that the passage holds, rare words counting more.
    # A passage found by its meaning may hold none.
    coverage: float


def search(
    resources: Iterable[Resource],
    query: str,
    *,
    limit: int = 8,
    pages: str = "",
    chapter: str = "",
    log: Callable[[str], None] | None = None,
    by_meaning: bool = True,
    with_coverage: bool = True,
) -> list[Hit]:
    """Returns the best passages of these resources, best first.

    Without `by_meaning`, the query is not sent to the embedding model even if there is one.
    Without `with_coverage`, which takes half of a small search's time, every coverage is 0.
    """
    scope = ready_resources(resources)
    allowed = allowed_positions(scope, pages=pages, chapter=chapter) if pages or chapter else {}
    words = content_words(query)

    def find(corpus: Corpus) -> list[Hit]:
        if not (mask := corpus.mask(allowed)).any():
            return []
        scored = score_words(corpus, words, mask)
        scores = scored.scores
        if by_meaning:
            scores = fuse_with_similarity(corpus, query, scored, mask, log or (lambda line: None))
        rows = best_rows(scores, limit)
        if with_coverage:
            return _hits(corpus, rows, scores, words, scored.weights)
        found = zip(corpus.passages(rows), scores[rows].tolist(), strict=True)
        return [Hit(passage, score, 0.0) for passage, score in found]

    return _on_corpus(scope, find) if words and limit > 0 else []


def suggest_documents(resources: Iterable[Resource], text: str, limit: int = 3) -> list[Resource]:
    """Returns the documents whose best passage holds most of the text's words."""
    scope = {resource.uri: resource for resource in ready_resources(resources)}
    words = content_words(text, or_small_words=False)

    def find(corpus: Corpus) -> list[Resource]:
        if not (mask := corpus.mask({})).any():
            return []
        scored = score_words(corpus, words, mask)
        ranked = best_rows(scored.scores, len(mask))
        first_of_each = np.sort(np.unique(corpus.owners[ranked], return_index=True)[1])
        rows = ranked[first_of_each[: limit * _CANDIDATES_A_SUGGESTION]]
        hits = _hits(corpus, rows, scored.scores, words, scored.weights)
        return [scope[hit.passage.uri] for hit in hits if hit.coverage > _SUGGESTED_COVERAGE]

    return _on_corpus(list(scope.values()), find)[:limit] if words else []


def _on_corpus(scope: Sequence[Resource], find: Callable[[Corpus], list[Found]]) -> list[Found]:
    for attempt in range(_LOADS_OF_A_CHANGING_CORPUS):
        with suppress(CorpusChanged):
            corpus = corpus_of(scope, reload=attempt > 0)
            return find(corpus) if corpus else []
    return []


def _hits(
    corpus: Corpus, rows: Rows, scores: Scores, words: list[QueryWord], weights: list[float]
) -> list[Hit]:
    weight_of = dict(zip(words, weights, strict=True))
    hits = []
    for row, passage in zip(rows, corpus.passages(rows), strict=True):
        held = words_found_in(words, f"{passage.title} {passage.heading} {passage.text}")
        coverage = sum(weight_of[word] for word in held) / sum(weights)
        hits.append(Hit(passage, float(scores[row]), coverage))
    return hits
