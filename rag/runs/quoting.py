"""Answers in source-only mode: the sources' own sentences, and nothing else."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from rag.runs.context import Attachments, search_scope
from resources.citations.citation import Citation
from resources.citations.text import CitedText
from resources.passages import Passage
from resources.scope import Scope
from resources.search.finding import Hit
from resources.search.snippets import best_sentences
from resources.sentences import sentence_spans

QUOTED_PASSAGES = 3
SENTENCES_A_PASSAGE = 2
# A passage must hold this much of the question's weight to count as an answer to it.
MIN_COVERAGE = 0.4
# And, unless the student named its document, must not fall far behind the best one.
MIN_SHARE_OF_BEST = 0.6


def quoted_answer(
    scope: Scope,
    attachments: Attachments,
    query: str,
    *,
    log: Callable[[str], None],
) -> CitedText:
    quotes: list[Citation] = []
    only_attached = bool(attachments) and not scope.picked
    found = search_scope(scope, query, log=log, among=list(attachments) if only_attached else ())
    for hit in _answering(found)[:QUOTED_PASSAGES]:
        quotes += _best_of(hit.passage, query)
    if quotes:
        lead = _("This is what your sources say, in their own words:")
    else:
        lead = _("Your sources do not seem to answer this. Try other words, or add a file.")

    # Each attachment was asked for, so each gets a word.
    nearest: list[Citation] = []
    for resource, passages in attachments.items():
        if all(quote.uri != resource.uri for quote in quotes):
            hits = search_scope(scope, query, log=log, among=[resource], limit=1)
            nearest += _best_of(hits[0].passage, query) if hits else _opening(passages)
    if nearest and not quotes:
        lead = _("No passage answers this directly. This is the nearest in what you attached:")
    listed = CitedText.of_quotes({quote.quote: quote for quote in quotes + nearest}.values())
    return CitedText(f"{lead}\n\n{listed.text}".strip(), listed.citations)


def _answering(hits: list[Hit]) -> list[Hit]:
    covering = [hit for hit in hits if hit.coverage >= MIN_COVERAGE]
    prose = [hit for hit in covering if hit.passage.is_prose] or covering
    return [hit for hit in prose if hit.score >= MIN_SHARE_OF_BEST * prose[0].score]


def _best_of(passage: Passage, query: str) -> list[Citation]:
    sentences = best_sentences(query, passage, SENTENCES_A_PASSAGE)
    return [Citation.of(passage, quote) for quote in sorted(sentences, key=passage.text.find)]


def _opening(passages: list[Passage]) -> list[Citation]:
    for passage in sorted(passages, key=lambda passage: not passage.is_prose):
        sentences = (passage.text[start:end] for start, end in sentence_spans(passage.text))
        if first := next((sentence for sentence in sentences if sentence[0] != "#"), None):
            return [Citation.of(passage, first)]
    return []
