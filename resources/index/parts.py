"""Cuts a block that is too long for a passage, and joins again what ends up in one."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from resources.blocks.model import Block, Cell, Kind, Runs
from resources.blocks.runs import cutter
from resources.blocks.writer import opening_of, write_block
from resources.text.sentences import Span, sentence_spans

MAX_PASSAGE_CHARS = 1500
# The blank line after a block.
_GAP_CHARS = 2
# For the marks around a heading, a quotation or code.
_MARK_CHARS = 8
_MAX_LABEL_CHARS = 200
_MAX_COLUMNS = 20


class Part(NamedTuple):
    block: Block
    # About how much it adds to a passage, and never less.
    size: int
    # In the block's text. None for all of it.
    span: Span | None = None
    cut: Callable[[int, int], Runs] | None = None


def parts_of(block: Block) -> list[Part]:
    """Returns the block whole if it fits, else its sentences. A question is never cut."""
    size = len(write_block(block)) + _GAP_CHARS
    if size <= MAX_PASSAGE_CHARS or block.kind in (Kind.QUESTION, Kind.PAIR):
        return [Part(block, size)]
    if block.kind == Kind.ROW:
        rows = (each for narrow in _narrower_rows(block) for each in _shorter_rows(narrow))
        return [Part(each, len(write_block(each)) + _GAP_CHARS) for each in rows]
    marks = len(opening_of(block)) + _MARK_CHARS
    spans = list(_spans(block.text, MAX_PASSAGE_CHARS - marks - _GAP_CHARS))
    ends = [start for start, _end in spans[1:]] + [spans[-1][1]]
    cut = cutter(block.runs)
    extra = size - len(block.text) - _GAP_CHARS
    return [
        Part(block, end - span[0] + extra + _GAP_CHARS, span, cut)
        for span, end in zip(spans, ends, strict=True)
    ]


def blocks_of(parts: Sequence[Part]) -> list[Block]:
    blocks = []
    for _identity, group in groupby(parts, lambda part: id(part.block)):
        same = list(group)
        block, first, last = same[0].block, same[0].span, same[-1].span
        if first and last and (cut := same[0].cut):
            block = block.copy()
            block.runs = cut(first[0], last[1])
            block.marker = "" if first[0] else block.marker
        blocks.append(block)
    return blocks


def _narrower_rows(row: Block) -> Iterator[Block]:
    """Yields a very wide row a few columns at a time, each time with its label."""
    label = row.cells[:1] if len(row.cells[0].text) <= _MAX_LABEL_CHARS else ()
    for start in range(len(label), len(row.cells), _MAX_COLUMNS):
        part = row.copy()
        part.cells = label + row.cells[start : start + _MAX_COLUMNS]
        yield part


def _shorter_rows(row: Block) -> Iterator[Block]:
    """Yields a row for each long cell or piece of one, each with the row's short cells."""
    short = [len(cell.text) <= _MAX_LABEL_CHARS for cell in row.cells]
    if all(short):
        yield row
        return
    # The label is repeated, and the other short cells stand once, in the first row.
    kept = [
        cell if keep else Cell((), cell.header) for cell, keep in zip(row.cells, short, strict=True)
    ]
    for at, cell in enumerate(row.cells):
        cut = cutter(cell.runs)
        for start, end in () if short[at] else _stretches(cell.text, MAX_PASSAGE_CHARS * 2 // 3):
            part = row.copy()
            part.cells = (
                *kept[:at],
                Cell(cut(start, end), cell.header),
                *kept[at + 1 :],
            )
            kept[1:] = [Cell((), each.header) for each in kept[1:]]
            yield part


def _stretches(text: str, limit: int) -> list[Span]:
    stretches: list[Span] = []
    for start, end in _spans(text, limit):
        fits = stretches and end - stretches[-1][0] <= limit
        stretches.append((stretches.pop()[0] if fits else start, end))
    return stretches


def _spans(text: str, limit: int) -> Iterator[Span]:
    """Yields the sentences, and runs of words in place of one that is too long."""
    for start, end in sentence_spans(text):
        while end - start > limit:
            gap = max(text.rfind(space, start + 1, start + limit) for space in " \n")
            yield start, gap if gap > 0 else start + limit
            start = gap + 1 if gap > 0 else start + limit
        yield start, end
