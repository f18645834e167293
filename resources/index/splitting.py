"""Cuts pages into passages."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from resources.extraction.result import PageText
from resources.index.prose import is_notice, is_prose
from resources.sentences import Span, sentence_spans

MAX_PASSAGE_CHARS = 1500
_MAX_HEADING_CHARS = 300
_HEADING_OR_FENCE = re.compile(rf"^(?:```|(#{{1,6}})[ \t]+(\S.{{0,{_MAX_HEADING_CHARS}}})$)", re.M)
_BLOCK = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")


@dataclass(frozen=True)
class Heading:
    title: str
    level: int
    page: int | None
    # Of the first passage under it.
    position: int


@dataclass(frozen=True)
class Piece:
    """A passage before it belongs to a document."""

    text: str
    page: int | None
    page_label: str
    # The headings above it, outermost first.
    trail: tuple[Heading, ...]
    is_prose: bool

    @property
    def heading(self) -> str:
        return self.trail[-1].title if self.trail else ""


def split_passages(pages: Sequence[PageText]) -> list[Piece]:
    """Whole sentences under one heading on one page, each an exact slice of that page's text."""
    pieces: list[Piece] = []
    trail: tuple[Heading, ...] = ()
    # A heading with nothing under it, such as a title slide, is its own passage.
    bare: Piece | None = None
    for page in pages:
        for level, title, body in _sections(page.text):
            if title:
                if bare and level <= trail[-1].level:
                    pieces.append(bare)
                above = (heading for heading in trail if heading.level < level)
                trail = (*above, Heading(title, level, page.number, len(pieces)))
                bare = Piece(title, page.number, page.label, trail, is_prose=False)
            for text in _texts(body):
                prose = is_prose(text, trail[-1].title if trail else "")
                pieces.append(Piece(text, page.number, page.label, trail, prose))
                bare = None
    return [*pieces, bare] if bare else pieces


def _sections(text: str) -> Iterator[tuple[int, str, str]]:
    level, title, start, in_code = 0, "", 0, False
    for match in _HEADING_OR_FENCE.finditer(text):
        if not match[1]:
            in_code = not in_code
        elif not in_code:
            yield level, title, text[start : match.start()]
            level, title, start = len(match[1]), match[2].strip(), match.end()
    yield level, title, text[start:]


def _texts(body: str) -> Iterator[str]:
    spans: list[Span] = []
    for block in _BLOCK.finditer(body):
        text = block[0].rstrip()
        if is_notice(text) and len(text) <= MAX_PASSAGE_CHARS:
            yield from _packed(body, spans)
            yield text
            spans = []
        else:
            spans += [(block.start() + start, block.start() + end) for start, end in _parts(text)]
    yield from _packed(body, spans)


def _parts(block: str) -> Iterator[Span]:
    """The block whole if it fits, else its sentences, else runs of words."""
    if len(block) <= MAX_PASSAGE_CHARS:
        yield 0, len(block)
        return
    for start, end in sentence_spans(block):
        while end - start > MAX_PASSAGE_CHARS:
            limit = start + MAX_PASSAGE_CHARS
            gap = max(block.rfind(space, start + 1, limit) for space in " \n")
            cut = gap if gap > 0 else limit
            yield start, cut
            start = cut
        yield start, end


def _packed(body: str, spans: list[Span]) -> Iterator[str]:
    """Neighbouring spans joined into passages of like length, so that no scrap is left over."""
    if not spans:
        return
    start, end = spans[0]
    for next_start, next_end in spans[1:]:
        left = spans[-1][1] - start
        share = left / math.ceil(left / MAX_PASSAGE_CHARS)
        if next_end - start > MAX_PASSAGE_CHARS or end - start >= share:
            if text := body[start:end].strip():
                yield text
            start = next_start
        end = next_end
    yield body[start:end].strip()
