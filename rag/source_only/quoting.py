"""Answers in source-only mode: the sources' own sentences, and nothing else."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from rag.runs.context import FOUND_PASSAGES, Attachments, search_scope
from rag.source_only.defining import asked_term, definition_of
from rag.source_only.page_breaks import whole_sentence
from rag.source_only.table_rows import as_table, first_row, listing_rows
from resources.citations.citation import Citation
from resources.citations.text import CitedText, as_plain_line, marker
from resources.index.documents import passages_of
from resources.index.ranges import select_passages
from resources.passages import Passage
from resources.scope import Scope
from resources.search.finding import Hit
from resources.search.snippets import Excerpt, best_excerpts, excerpt_at
from resources.text.lists import PATH_SEPARATOR
from resources.text.sentences import sentence_spans
from resources.text.tables import is_row

QUOTED_PASSAGES = 3
SENTENCES_A_PASSAGE = 2
# A passage must hold this much of the question's weight to count as an answer to it.
MIN_COVERAGE = 0.4
# And, unless the student named its document, must not fall far behind the best one.
MIN_SHARE_OF_BEST = 0.6
# Search favours the passages that use a term most, and its definition may use it once.
SEARCHED_FOR_A_DEFINITION = 60


class Quote(NamedTuple):
    # A sentence, in two parts if a page break cuts it.
    parts: tuple[Citation, ...]
    # The list items that it is nested in, such as a dose's drug.
    parents: tuple[str, ...]
    # For a table's row, the first row of its table.
    table: str = ""


# Gives an excerpt whole, or with no parts.
Complete = Callable[[Passage, Excerpt], Quote]


def quoted_answer(
    scope: Scope,
    attachments: Attachments,
    query: str,
    *,
    log: Callable[[str], None],
) -> CitedText:
    complete = _completer(scope)
    among = list(attachments) if attachments and not scope.picked else []
    term = asked_term(query)
    limit = SEARCHED_FOR_A_DEFINITION if term else FOUND_PASSAGES
    found = search_scope(scope, query, log=log, among=among, limit=limit)
    quotes: list[Quote] = []
    if term and (defined := definition_of(term, (h.passage for h in found if h.passage.is_prose))):
        passage, sentence = defined
        start = passage.text.find(sentence)
        quotes += _quoted(passage, [excerpt_at(passage, start, start + len(sentence))], complete)
    for hit in _answering(found[:FOUND_PASSAGES])[:QUOTED_PASSAGES]:
        quotes += _best_of(hit.passage, query, complete)
    if quotes:
        lead = _("This is what your sources say, in their own words:")
    else:
        lead = _("Your sources do not seem to answer this. Try other words, or add a file.")

    # Each attachment was asked for, so each gets a word.
    nearest: list[Quote] = []
    for resource, passages in attachments.items():
        if all(quote.parts[0].uri != resource.uri for quote in quotes):
            hits = search_scope(scope, query, log=log, among=[resource], limit=1)
            best = _best_of(hits[0].passage, query, complete) if hits else []
            nearest += best or _opening(passages, complete)
    if nearest and not quotes:
        lead = _("No passage answers this directly. This is the nearest in what you attached:")
    return _listed(lead, quotes + nearest)


def _completer(scope: Scope) -> Complete:
    resources = {each.uri: each for each in (*scope.searchable, *scope.chosen)}

    @cache
    def by_position(uri: str) -> dict[int, Passage]:
        return {passage.position: passage for passage in passages_of(resources[uri])}

    @cache
    def allowed_pages(uri: str) -> set[int | None]:
        allowed = select_passages([resources[uri]], pages=scope.pages, chapter=scope.chapter)
        return {passage.page for passage in allowed}

    def complete(passage: Passage, excerpt: Excerpt) -> Quote:
        if is_row(excerpt.text):
            top = first_row(passage, excerpt.start, lambda at: by_position(passage.uri).get(at))
            return Quote((Citation.of(passage, excerpt.text),), (), top)
        parts = whole_sentence(passage, excerpt.text, lambda uri, at: by_position(uri).get(at))
        # Half a sentence misleads, so one that crosses the student's limit is left out.
        is_limited = len(parts) > 1 and (scope.pages or scope.chapter)
        if is_limited and not {part.page for part in parts} <= allowed_pages(passage.uri):
            parts = ()
        return Quote(parts, excerpt.parents)

    return complete


def _listed(lead: str, quotes: list[Quote]) -> CitedText:
    cited: list[Citation] = []
    points = []
    tables: dict[tuple[object, ...], dict[str, str]] = defaultdict(dict)
    # Tables come last, and are numbered last.
    quotes = sorted(quotes, key=lambda quote: bool(quote.table))
    for place, quote in enumerate(quotes):
        said = [
            old for each in quotes[:place] if each.parents == quote.parents for old in each.parts
        ]
        if all(any(_repeats(part, old) for old in said) for part in quote.parts):
            continue
        parts = enumerate(quote.parts, len(cited) + 1)
        cited += quote.parts
        if quote.table:
            row = cited[-1]
            tables[row.uri, row.page, row.heading, quote.table][row.quote.strip()] = marker(
                len(cited)
            )
            continue
        sentence = " ".join(as_plain_line(part.quote) + marker(n) for n, part in parts)
        points.append("- " + PATH_SEPARATOR.join([*map(as_plain_line, quote.parents), sentence]))
    drawn = [as_table(str(place[-1]), rows) for place, rows in tables.items()]
    return CitedText("\n\n".join(filter(None, [lead, "\n".join(points), *drawn])), tuple(cited))


def _repeats(new: Citation, old: Citation) -> bool:
    is_same_page = (new.uri, new.page) == (old.uri, old.page)
    return new.quote == old.quote or (is_same_page and old.quote.endswith(f". {new.quote}"))


def _answering(hits: list[Hit]) -> list[Hit]:
    covering = [hit for hit in hits if hit.coverage >= MIN_COVERAGE]
    prose = [hit for hit in covering if hit.passage.is_prose] or covering
    return [hit for hit in prose if hit.score >= MIN_SHARE_OF_BEST * prose[0].score]


def _best_of(passage: Passage, query: str, complete: Complete) -> list[Quote]:
    best = best_excerpts(query, passage, SENTENCES_A_PASSAGE)
    return _quoted(passage, sorted({*best, *listing_rows(query, passage)}), complete)


def _quoted(passage: Passage, excerpts: list[Excerpt], complete: Complete) -> list[Quote]:
    quotes = (complete(passage, excerpt) for excerpt in excerpts)
    return [quote for quote in quotes if quote.parts]


def _opening(passages: list[Passage], complete: Complete) -> list[Quote]:
    for passage in sorted(passages, key=lambda passage: not passage.is_prose):
        for start, end in sentence_spans(passage.text):
            quotes = _quoted(passage, [excerpt_at(passage, start, end)], complete)
            if quotes and passage.text[start] != "#":
                return quotes
    return []
