"""Splits printed lines where a table's cells or a page's columns meet."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from resources.extraction.pdf.glyphs import BLANKS, Glyphs
from resources.extraction.pdf.paragraphs import MARKER
from resources.extraction.pdf.shapes import Line

_SPACES = re.compile(f"[{BLANKS}]+")
# In ems: wider than an ordinary space, and wider than one after a sentence.
CELL_GAP = 0.95
_WIDE_GAP = 2.5
_NEARBY_LINES = 15


def split_cells(glyphs: Glyphs, lines: list[Line]) -> list[Line]:
    parted = _parted_lines(glyphs, lines) if lines else {}
    split: list[Line] = []
    for index, line in enumerate(lines):
        if index not in parted:
            split.append(line)
            continue
        nearby = range(index - _NEARBY_LINES, index + _NEARBY_LINES + 1)
        others = [cell for i in nearby if i != index and i in parted for cell in parted[i][1:]]
        cells = parted[index]
        gaps = [(right.left - left.right) / line.size for left, right in pairwise(cells)]
        is_row = any(_lines_up(cell, other) for cell in cells[1:] for other in others) or (
            max(gaps) > _WIDE_GAP and not _is_justified(lines, index, gaps)
        )
        split += cells if is_row else [line]
    return split


def _parted_lines(glyphs: Glyphs, lines: list[Line]) -> dict[int, list[Line]]:
    """Measuring every space is slow, so only sparse lines are searched, then their neighbours."""
    spreads = [(line.right - line.left) / line.size / len(line.text) for line in lines]
    usual = min(0.56, 1.2 * median(spreads))
    suspects = [index for index, spread in enumerate(spreads) if spread > usual]
    # Two columns drawn across the page look like ordinary long lines.
    suspects.append(max(range(len(lines)), key=lambda index: len(lines[index].text)))
    searched: dict[int, list[Line]] = {}
    while suspects:
        index = suspects.pop()
        if index not in searched and 0 <= index < len(lines):
            searched[index] = list(_parts(glyphs, lines[index]))
            if searched[index]:
                suspects += range(index - 3, index + 4)
    return {index: parts for index, parts in searched.items() if parts}


def _parts(glyphs: Glyphs, line: Line) -> Iterator[Line]:
    """Nothing, unless the line has a gap."""
    start = line.start
    for found in _SPACES.finditer(glyphs.text, line.start, line.end):
        gap = glyphs.gap(found.start() - 1, found.end()) / line.size
        if gap > CELL_GAP:
            is_marker = start == line.start and MARKER.fullmatch(glyphs.text[start : found.end()])
            if not (is_marker and gap < 3):
                yield glyphs.line(start, found.start())
                start = found.end()
    if start > line.start:
        yield glyphs.line(start, line.end)


def _lines_up(cell: Line, other: Line) -> bool:
    left, right = cell.left - other.left, cell.right - other.right
    are_quantities = cell.text[0].isdigit() and other.text[0].isdigit()
    return abs(left) < 0.3 or abs(left + right) < 0.6 or (are_quantities and abs(right) < 0.3)


def _is_justified(lines: list[Line], index: int, gaps: list[float]) -> bool:
    """All its spaces are stretched alike, and its paragraph goes on below it."""
    line, below = lines[index], lines[min(index + 1, len(lines) - 1)]
    return (
        len(gaps) == len(line.text.split()) - 1
        and max(gaps) < 1.25 * min(gaps)
        and 0 < below.baseline - line.baseline < 1.7 * line.size
        and abs(below.left - line.left) < 1
        and below.right < line.right + 1
    )
