"""Cuts a page's characters into lines and cells, and mends their text."""

import re
from unicodedata import normalize

from resources.extraction.pdf import mending
from resources.extraction.pdf.cells import CELL_GAP, split_cells
from resources.extraction.pdf.glyphs import ACCENTS, BLANKS, Glyphs
from resources.extraction.pdf.shapes import Line
from resources.extraction.repair import LINE_END_HYPHEN

_LINE = re.compile(f"[^{BLANKS}][^\r\n{LINE_END_HYPHEN}]*{LINE_END_HYPHEN}?")


def read_lines(glyphs: Glyphs) -> list[Line]:
    """In the order they are drawn, which is nearly always the order they are read in."""
    edits: dict[int, str] = {}
    lines = split_cells(glyphs, _printed_lines(glyphs, edits))
    for line in lines:
        edits.update(mending.shifted_quantities(glyphs, line))
    edits.update(mending.font_codes(glyphs))
    edits.update(mending.loose_accents(glyphs, lines))
    for index, spaced in mending.lost_spaces(glyphs, lines):
        edits[index] = " " + edits[index] if index in edits else spaced
    if edits:
        characters = list(glyphs.text)
        for index, replacement in edits.items():
            characters[index] = replacement
        for line in lines:
            line.text = normalize("NFC", "".join(characters[line.start : line.end]).strip())
    return [line for line in lines if line.text]


def _printed_lines(glyphs: Glyphs, edits: dict[int, str]) -> list[Line]:
    lines: list[Line] = []
    for found in _LINE.finditer(glyphs.text):
        start = found.start()
        line = glyphs.line(start, start + len(found[0].rstrip(BLANKS)))
        # PDFium may start a new line at a superscript or a raised accent, and again after it.
        if lines and _goes_on(lines[-1], line, glyphs.text[start] in ACCENTS):
            last = lines[-1]
            edits.update(dict.fromkeys(range(last.end, start), ""))
            if last.end < start and line.left - last.right > mending.WORD_GAP * last.size:
                edits[last.end] = " "
            if line.size > 1.1 * last.size:
                last.size, last.baseline = line.size, line.baseline
            last.text, last.end = glyphs.text[last.start : line.end], line.end
            last.right = max(last.right, line.right)
        else:
            lines.append(line)
    return lines


def _goes_on(last: Line, line: Line, is_accent: bool) -> bool:
    size = max(last.size, line.size)
    return abs(line.baseline - last.baseline) < 0.65 * size and (
        -size < line.left - last.right < CELL_GAP * size
        or (is_accent and last.left <= line.left < last.right)
    )
