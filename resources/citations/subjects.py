"""Says what a stretch of a passage is about, from the blocks that it stands in."""

import re
from collections.abc import Iterator

from resources.blocks.model import Block, Kind
from resources.blocks.writer import opening_of
from resources.passages import Passage
from resources.text.lists import marker_of, name_of
from resources.text.sentences import sentence_spans

_COLON = re.compile(r":(?=\s|\Z)")
_WORD = re.compile(r"\S+")


def subject_at(passage: Passage, start: int, end: int) -> tuple[str, ...]:
    """Returns the names above text[start:end], outermost first.

    They end with a row's label and headers, a pair's term, or a lead-in on the same line.
    """
    blocks = passage.blocks_in(start, end)
    if not blocks:
        return passage.subject
    block = blocks[0]
    if block.kind == Kind.ROW:
        own = list(_names_in_row(block, passage.text, start, end))
    elif block.kind in (Kind.PAIR, Kind.QUESTION):
        own = [] if block.text in passage.text[start:end] else [block.text]
    else:
        own = [_inline_lead_in(passage.text[block.span[0] + len(opening_of(block)) : start])]
    return tuple(dict.fromkeys([*block.subject, *filter(None, map(name_of, own))]))


def _names_in_row(row: Block, text: str, start: int, end: int) -> Iterator[str]:
    if row.is_header:
        return
    # A row is written with one bar before each cell, and none inside one.
    first = max(0, text.count("|", row.span[0], max(start, row.span[0]) + 1) - 1)
    last = text.count("|", row.span[0], min(end, row.span[1]) - 1)
    if first:
        yield row.cells[0].text
    yield " | ".join(cell.header for cell in row.cells[first:last]).strip(" |")


def _inline_lead_in(before: str) -> str:
    """Returns the words that introduce what comes next: "Nie wolno" of "Nie wolno: a) palić, "."""
    opening = 0
    # One more word shows whether the text stops at the end of a sentence.
    for _start, end in sentence_spans(f"{before}X")[:-1]:
        if not marker_of(f"{before[:end].split()[-1]} "):
            opening = end
    sentence = before[opening:]
    if colons := [found.start() for found in _COLON.finditer(sentence)]:
        return sentence[: colons[-1]].rpartition("; ")[2]
    for word in _WORD.finditer(sentence):
        marker = marker_of(f"{word[0]} ")
        if marker and marker.ordinal == 1 and marker.printed.endswith(")"):
            return sentence[: word.start()]
    return ""
