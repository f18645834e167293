"""Tells what has become of a quote in a new reading of its file."""

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property
from unicodedata import normalize

from rapidfuzz import fuzz

from resources.blocks.model import Block, Kind, Page, Run, Style
from resources.blocks.runs import with_runs_changed
from resources.citations.citation import Citation
from resources.library.rereading.subjects import Outline, changed_subject
from resources.text.lists import PATH_SEPARATOR, without_marker
from resources.text.quantities import find_quantities
from resources.text.sentences import sentence_spans

# Below this percentage, the nearest words are not the quote at all.
MIN_LIKENESS = 60
_CONTEXT_CHARS = 300
_TOKEN = re.compile(r"[^\W_]+(?:(?<=\d)[.,]\d[^\W_]*)*|[≤≥<±%/]|>(?= ?\d)|\[\?\]")
_COMPARISON = re.compile(r"[≤≥<>±](?= ?\d)")
# How an earlier version wrote a footnote's sign: raised, unless after 10, or joined to a word.
_SIGN = re.compile(r"(?<!10)(?<![⁰¹²³⁴-⁹⁻])[⁰¹²³⁴-⁹]+|(?<=[^\W\d])\d+")


class Comparison:
    def __init__(self, before: list[Page], after: list[Page]) -> None:
        self._before, self._after = _Reading(before), _Reading(after)

    def has_changed(self, citation: Citation) -> bool:
        """Tells whether a quantity of the quote is now another or unsure, or its words struck."""
        quote = citation.quote
        old, new = self._before.page(citation.page), self._after.page(citation.page)
        was, now = old.count(quote), new.count(quote)
        if now:
            # Of two equal lines, the one that changed may be the one that was quoted.
            return now < was and bool(find_quantities(quote))
        if new.has_with_footnote_numbers(quote):
            return False
        if was and new.with_unstated.count(quote):
            return True
        return not new.keeps_quantities(quote) and bool(was or old.keeps_quantities(quote))

    def new_subject(self, citation: Citation) -> str:
        """Returns the subject that an unchanged quote with a quantity has moved to, if it has."""
        if not find_quantities(citation.quote):
            return ""
        old, new = self._before.page(citation.page), self._after.page(citation.page)
        return PATH_SEPARATOR.join(changed_subject(citation.quote, old.outline, new.outline))

    def is_restored(self, citation: Citation) -> bool:
        """Tells whether the quote is back, as when its unsure quantity has been typed in."""
        old, new = self._before.page(citation.page), self._after.page(citation.page)
        return new.count(citation.quote) > old.count(citation.quote)

    def new_reading(self, citation: Citation) -> str:
        """Returns the sentences that now stand for the quote, or nothing if there are none."""
        quote, new = citation.quote, self._after.page(citation.page)
        # Copies that did not change are not the ones that matter.
        return _nearest(quote, new.text.replace(quote, "\n") if new.count(quote) else new.text)[0]


class _Text:
    def __init__(self, pages: list[Page]) -> None:
        self._pages = pages
        self.text = "\n\n".join(page.text for page in pages)
        self._tokens = _tokens(self.text)

    @cached_property
    def with_unstated(self) -> "_Text":
        """Gives the text as if nothing were struck, hidden or unsure."""
        return _Text([_all_stated(page) for page in self._pages])

    @cached_property
    def outline(self) -> Outline:
        return Outline(self._pages, _tokens)

    @cached_property
    def _numbered_tokens(self) -> str:
        numbered = [replace(p, blocks=list(map(_with_numbers, p.blocks))) for p in self._pages]
        if numbered == self._pages:
            return ""
        return _tokens(_signs_apart("\n\n".join(page.text for page in numbered)))

    def has_with_footnote_numbers(self, quote: str) -> bool:
        """Tells whether the quote is here once footnotes' numbers are written out."""
        return bool(tokens := _tokens(_signs_apart(quote))) and tokens in self._numbered_tokens

    def count(self, quote: str) -> int:
        return self._tokens.count(tokens) if (tokens := _tokens(quote)) else 0

    def keeps_quantities(self, quote: str) -> bool:
        quote = "\n".join(map(without_marker, quote.split("\n")))
        wanted = Counter((each.value, each.unit) for each in find_quantities(quote))
        if not wanted:
            return True
        sentences, start, end = _nearest(quote, self.text)
        near = (
            each for each in find_quantities(sentences) if each.start < end and start < each.end
        )
        signs = _COMPARISON.findall(sentences, max(start - 2, 0), end)
        has_new_sign = bool(set(signs) - set(_COMPARISON.findall(quote)))
        return wanted <= Counter((each.value, each.unit) for each in near) and not has_new_sign


class _Reading:
    def __init__(self, pages: list[Page]) -> None:
        self._pages = pages
        self._texts: dict[int | None, _Text] = {}

    def page(self, number: int | None) -> _Text:
        if number not in self._texts:
            own = [page for page in self._pages if page.number == number]
            self._texts[number] = _Text(own or self._pages)
        return self._texts[number]


def _tokens(text: str) -> str:
    """Returns the words, numbers and signs, each between spaces of its own."""
    return "".join(f" {token} " for token in _TOKEN.findall(text.casefold()))


def _signs_apart(text: str) -> str:
    return _SIGN.sub(lambda sign: f" {normalize('NFKC', sign[0])} ", text)


def _with_numbers(block: Block) -> Block:
    def numbered(run: Run) -> Run:
        return Run(f" {run.text} ") if run.style & Style.FOOTNOTE_SIGN else run

    block = with_runs_changed(block, numbered)
    if block.kind == Kind.FOOTNOTE:
        return replace(block, runs=(Run(f"{block.marker} "), *block.runs))
    return block


def _nearest(quote: str, text: str) -> tuple[str, int, int]:
    """Returns the sentences that are most like the quote, and its span in them."""
    # The shorter of the two is what is looked for, and that must be the quote.
    found = fuzz.partial_ratio_alignment(quote, text.ljust(len(quote) + 1))
    if not found or found.score < MIN_LIKENESS:
        return "", 0, 0
    offset = max(found.dest_start - _CONTEXT_CHARS, 0)
    around = text[offset : found.dest_end + _CONTEXT_CHARS]
    start, end = found.dest_start - offset, found.dest_end - offset
    spans = [
        (left, right)
        for left, right in sentence_spans(around)
        if 2 * (min(right, end) - max(left, start)) >= min(right - left, len(quote) // 2)
    ]
    first, last = (spans[0][0], spans[-1][1]) if spans else (start, end)
    return around[first:last], start - first, end - first


def _all_stated(page: Page) -> Page:
    def stated(run: Run) -> Run:
        return run._replace(style=run.style & ~(Style.STRUCK | Style.UNSURE))

    blocks = [with_runs_changed(block, stated) for block in page.blocks]
    for block in blocks:
        block.is_hidden = False
    return replace(page, blocks=blocks)
