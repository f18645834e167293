"""Cuts pages into passages."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from resources.extraction.result import PageText
from resources.index.prose import is_notice, is_prose
from resources.text.lists import ITEM, MARKER, PATH_SEPARATOR, depth_of, name_of
from resources.text.sentences import Span, sentence_spans

MAX_PASSAGE_CHARS = 1500
_MAX_HEADING_CHARS = 300
_HEADING_OR_FENCE = re.compile(rf"^(?:```|(#{{1,6}})[ \t]+(\S.{{0,{_MAX_HEADING_CHARS}}})$)", re.M)
_BLOCK = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")
_LINE = re.compile(r"^[^\S\n]*\S.*", re.M)
_ITEM_LINE = re.compile(f"^{ITEM.pattern}", re.M)
_NESTED_ITEM = re.compile(rf"^(?:\t|  )[ \t]*{MARKER}", re.M)
_MAX_PARENTS = 8


class _Part(NamedTuple):
    start: int
    end: int
    # The list items that it is nested in, outermost first.
    parents: tuple[Span, ...]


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
    # The list items that all of it is nested in, when one was too long for a passage.
    parents: tuple[str, ...] = ()

    @property
    def heading(self) -> str:
        return PATH_SEPARATOR.join([*(each.title for each in self.trail[-1:]), *self.parents])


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
            for text, parents in _texts(body):
                prose = is_prose(text, trail[-1].title if trail else "")
                pieces.append(Piece(text, page.number, page.label, trail, prose, parents))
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


def _texts(body: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each passage, with the names of the list items that it starts inside."""
    parts: list[_Part] = []
    for start, end in _blocks(body):
        text = body[start:end]
        if is_notice(text) and len(text) <= MAX_PASSAGE_CHARS:
            yield from _packed(body, parts)
            yield text, ()
            parts = []
        elif len(text) > MAX_PASSAGE_CHARS and _NESTED_ITEM.search(text):
            parts += _list_parts(body, start, end, ())
        else:
            parts += _parts(body, start, end, ())
    yield from _packed(body, parts)


def _blocks(body: str) -> list[Span]:
    """Blank lines part blocks, but not an item from what is nested in it."""
    blocks: list[Span] = []
    in_list = False
    for block in _BLOCK.finditer(body):
        start, end = block.start(), block.start() + len(block[0].rstrip())
        margin = body.rfind("\n", 0, start) + 1
        is_nested = in_list and depth_of(body[margin:start]) > 0
        start = margin if ITEM.match(block[0]) else start
        blocks.append((blocks.pop()[0] if is_nested else start, end))
        in_list = is_nested or bool(_ITEM_LINE.search(block[0]))
    return blocks


def _list_parts(body: str, start: int, end: int, parents: tuple[Span, ...]) -> Iterator[_Part]:
    """Each item whole, with all that is nested in it, if it fits."""
    for left, right in pairwise([*_outer_lines(body, start, end), end]):
        right = left + len(body[left:right].rstrip())
        inner = _ITEM_LINE.search(body, left + 1, right)
        if right - left <= MAX_PASSAGE_CHARS or not inner or len(parents) >= _MAX_PARENTS:
            yield from _parts(body, left, right, parents)
        else:
            own = (left, left + len(body[left : inner.start()].rstrip()))
            yield from _parts(body, *own, parents)
            is_item = ITEM.match(body, left)
            yield from _list_parts(
                body, inner.start(), right, (*parents, own) if is_item else parents
            )


def _outer_lines(body: str, start: int, end: int) -> Iterator[int]:
    """Where the text starts, and then each item or paragraph that is nested in no earlier one."""
    yield start
    depth = depth_of(body[start:end])
    for line in _LINE.finditer(body, start + 1, end):
        own = depth_of(line[0])
        if own <= depth and (ITEM.match(line[0]) or not line[0][0].islower()):
            depth = own
            yield line.start()


def _parts(body: str, left: int, right: int, parents: tuple[Span, ...]) -> Iterator[_Part]:
    """The text whole if it fits, else its sentences, else runs of words."""
    if right - left <= MAX_PASSAGE_CHARS:
        yield _Part(left, right, parents)
        return
    for start, end in sentence_spans(body[left:right]):
        start, end = left + start, left + end
        while end - start > MAX_PASSAGE_CHARS:
            limit = start + MAX_PASSAGE_CHARS
            gap = max(body.rfind(space, start + 1, limit) for space in " \n")
            cut = gap if gap > 0 else limit
            yield _Part(start, cut, parents)
            start = cut
        yield _Part(start, end, parents)


def _packed(body: str, parts: list[_Part]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Neighbouring parts joined into passages of like length, so that no scrap is left over."""
    if not parts:
        return
    start, end, parents = parts[0]
    for part in parts[1:]:
        left = parts[-1].end - start
        share = left / math.ceil(left / MAX_PASSAGE_CHARS)
        # A passage that is labelled with one drug must not run on into the next.
        leaves_item = part.parents[: len(parents)] != parents
        if leaves_item or part.end - start > MAX_PASSAGE_CHARS or end - start >= share:
            yield from _passage(body, _Part(start, end, parents))
            start, parents = part.start, part.parents
        end = part.end
    yield from _passage(body, _Part(start, end, parents))


def _passage(body: str, part: _Part) -> Iterator[tuple[str, tuple[str, ...]]]:
    text = body[part.start : part.end]
    # Without its indent, a first item would pass for the parent of its peers.
    text = text.rstrip() if ITEM.match(text) else text.strip()
    if text:
        items = (ITEM.sub("", body[start:end], count=1) for start, end in part.parents)
        yield text, tuple(map(name_of, items))
