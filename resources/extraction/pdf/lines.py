"""Cuts a page's characters into lines and cells, and mends their text."""

import re
from collections.abc import Iterator
from statistics import median

from resources.extraction.pdf import mending
from resources.extraction.pdf.glyphs import Glyphs
from resources.extraction.pdf.paragraphs import MARKER
from resources.extraction.pdf.shapes import Line
from resources.extraction.repair import LINE_END_HYPHEN

# Not \s, which takes the T1 ligatures for spaces.
_BLANK = " \t\r\n\xa0"
_LINE = re.compile(f"[^{_BLANK}][^\r\n{LINE_END_HYPHEN}]*{LINE_END_HYPHEN}?")
_SPACES = re.compile(f"[{_BLANK}]+")
_LETTERS = re.compile(r"[^\W\d_]{3}|[^\W\d_](?!.*[^\W\d_]{3})")
# In ems: wider than a space, even in justified text.
_CELL_GAP = 0.95


def read_lines(glyphs: Glyphs) -> list[Line]:
    """In the order they are drawn, which is nearly always the order they are read in."""
    text = glyphs.text
    edits: dict[int, str] = {}
    lines = _split_cells(glyphs, _printed_lines(glyphs, edits))
    for line in lines:
        edits.update(mending.shifted_figures(glyphs, line))
    edits.update(mending.font_codes(glyphs))
    edits.update(mending.loose_accents(glyphs, lines))
    for index, spaced in mending.lost_spaces(glyphs, lines):
        edits[index] = " " + edits[index] if index in edits else spaced
    characters = list(text) if edits else []
    for index, replacement in edits.items():
        characters[index] = replacement
    for line in lines:
        span = slice(line.start, line.end)
        line.text = "".join(characters[span]).strip() if edits else text[span]
    return [line for line in lines if line.text]


def _printed_lines(glyphs: Glyphs, edits: dict[int, str]) -> list[Line]:
    lines: list[Line] = []
    for found in _LINE.finditer(glyphs.text):
        start = found.start()
        line = _measure(glyphs, start, start + len(found[0].rstrip(_BLANK)))
        # PDFium may start a new line at a superscript or a raised accent, and again after it.
        if lines and _goes_on(lines[-1], line, glyphs.text[start] in mending.ACCENTS):
            last = lines.pop()
            edits.update(dict.fromkeys(range(last.end, start), ""))
            if last.end < start and line.left - last.right > mending.WORD_GAP * last.size:
                edits[last.end] = " "
            larger = line if line.size > 1.1 * last.size else last
            left, right = min(last.left, line.left), max(last.right, line.right)
            is_bold = last.is_bold and line.is_bold
            line = Line(
                "", left, right, larger.baseline, larger.size, is_bold, last.start, line.end
            )
        lines.append(line)
    return lines


def _goes_on(last: Line, line: Line, is_accent: bool) -> bool:
    size = max(last.size, line.size)
    return abs(line.baseline - last.baseline) < 0.65 * size and (
        -size < line.left - last.right < _CELL_GAP * size
        or (is_accent and last.left <= line.left < last.right)
    )


def _measure(glyphs: Glyphs, start: int, end: int) -> Line:
    text = glyphs.text
    last = end - 1
    while last > start and text[last] in mending.ACCENTS + " ":
        last -= 1
    # A word speaks for the line: its first character may be a bullet or a footnote's number.
    word = _LETTERS.search(text, start, min(end, start + 60))
    typical = word.start() if word else start
    left, baseline = glyphs.origin(start)
    if typical != start and (size := glyphs.size(typical)) >= 0.85 * glyphs.size(start):
        baseline = glyphs.origin(typical)[1]
    else:
        size = glyphs.size(start)
    is_bold = glyphs.is_bold(typical) and glyphs.is_bold(last)
    return Line("", left, glyphs.right(last), baseline, size, is_bold, start, end)


def _split_cells(glyphs: Glyphs, lines: list[Line]) -> list[Line]:
    """Measuring every space is slow, so only suspect lines are searched, then their neighbours."""
    if not lines:
        return []
    spreads = [(line.right - line.left) / line.size / (line.end - line.start) for line in lines]
    usual = min(0.52, 1.2 * median(spreads))
    suspects = [index for index, spread in enumerate(spreads) if spread > usual]
    # Two columns drawn across the page look like ordinary long lines.
    suspects.append(max(range(len(lines)), key=lambda i: lines[i].end - lines[i].start))
    cells: dict[int, list[Line]] = {}
    while suspects:
        index = suspects.pop()
        if index not in cells and 0 <= index < len(lines):
            cells[index] = list(_cells(glyphs, lines[index]))
            if len(cells[index]) > 1:
                suspects += range(index - 3, index + 4)
    return [cell for index, line in enumerate(lines) for cell in cells.get(index, [line])]


def _cells(glyphs: Glyphs, line: Line) -> Iterator[Line]:
    spaces = [found.span() for found in _SPACES.finditer(glyphs.text, line.start, line.end)]
    gaps = [glyphs.gap(before - 1, after) / line.size for before, after in spaces]
    # In a loosely justified line all the spaces are wide alike.
    is_justified = len(gaps) > 1 and max(gaps) < min(2.5, 1.25 * min(gaps))
    start = line.start
    for (before, after), gap in zip(spaces, gaps, strict=True):
        if gap > _CELL_GAP and not is_justified:
            is_marker = start == line.start and MARKER.fullmatch(glyphs.text[start:before] + " ")
            if not (is_marker and gap < 3):
                yield _measure(glyphs, start, before)
                start = after
    yield line if start == line.start else _measure(glyphs, start, line.end)
