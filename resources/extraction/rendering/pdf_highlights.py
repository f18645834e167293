"""Finds where a quote is drawn on a PDF page."""

import ctypes
from collections.abc import Iterator

import pypdfium2.raw as raw

from resources.extraction.pdf.document import is_scan
from resources.extraction.pdf.files import open_page
from resources.extraction.pdf.glyphs import Glyphs
from resources.extraction.pdf.layout import arrange, reading_order
from resources.extraction.pdf.lines import read_lines
from resources.extraction.pdf.mending import font_codes
from resources.extraction.pdf.shapes import Line
from resources.extraction.rendering.matching import Box, enclose, find_quote

# PDFium maps to whole pixels, so the page is taken to be this many each way.
_GRID = 100_000


def locate(path: str, number: int, quote: str) -> Iterator[list[Box] | None]:
    """None stands for a scan, whose words only OCR can find."""
    glyphs = Glyphs(open_page(path, number))
    lines = read_lines(glyphs)
    if is_scan(glyphs.page, arrange(lines, glyphs.height)):
        yield None
    else:
        yield _boxes(glyphs, list(reading_order(lines)), quote)


def _boxes(glyphs: Glyphs, lines: list[Line], quote: str) -> list[Box]:
    characters = dict(enumerate(glyphs.text)) | dict(font_codes(glyphs))
    places = [(row, i) for row, line in enumerate(lines) for i in range(line.start, line.end)]
    corners: dict[int, list[tuple[float, float]]] = {}
    for position in find_quote(quote, [characters[index] for _, index in places]):
        row, index = places[position]
        if not characters[index].isspace():
            corners.setdefault(row, []).extend(_corners(glyphs, index))
    # What is cropped away has no area.
    return [box for box in map(enclose, corners.values()) if box.width and box.height]


def _corners(glyphs: Glyphs, index: int) -> Iterator[tuple[float, float]]:
    """Two opposite corners of a character, on the page as it is shown: turned and cropped."""
    box, x, y = raw.FS_RECTF(), ctypes.c_int(), ctypes.c_int()
    raw.FPDFText_GetLooseCharBox(glyphs.handle, index, box)
    for corner in ((box.left, box.top), (box.right, box.bottom)):
        raw.FPDF_PageToDevice(glyphs.page, 0, 0, _GRID, _GRID, 0, *corner, x, y)
        yield min(max(x.value / _GRID, 0), 1), min(max(y.value / _GRID, 0), 1)
