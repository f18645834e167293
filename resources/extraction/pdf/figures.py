"""Finds the pictures that may hold text, and draws them. Only child processes may import this."""

import ctypes
import io
import zlib
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from resources.blocks.model import Box
from resources.extraction.pdf.files import open_document
from resources.extraction.pdf.shapes import Frame, Line, Rect
from resources.extraction.result import Picture

# In points. Anything smaller is an icon.
_MIN_WIDTH, _MIN_HEIGHT, _MIN_AREA = 45, 14, 2500
# With more real text over it than this, a picture is a background or that text's shadow.
_MAX_COVERED_SHARE = 0.15
_MAX_BACKGROUND_TEXT = 200
_MAX_PAGE_FIGURES = 200
_MAX_SIDE = 1800
_MAX_SCALE = 3


def find_figures(
    images: list[tuple[Rect, Any]], lines: list[Line], frame: Frame
) -> Iterator[tuple[Rect, str]]:
    """Yields each picture's place, and a key that is the same wherever it is drawn again."""
    pictures: list[tuple[Rect, Any]] = []
    for rect, image in images:
        last = pictures[-1][0] if pictures else None
        # A printer driver cuts a picture into strips.
        if last and _is_next_strip(last, rect):
            top, bottom = min(last.top, rect.top), max(last.bottom, rect.bottom)
            pictures[-1] = last._replace(top=top, bottom=bottom), pictures[-1][1]
        else:
            pictures.append((rect, image))
    found = 0
    for rect, image in pictures:
        box = frame._replace(turns=0).box(rect)
        width, height = box.width * frame.width, box.height * frame.height
        is_large = width >= _MIN_WIDTH and height >= _MIN_HEIGHT and width * height >= _MIN_AREA
        if is_large and not _is_background(rect, box, lines):
            yield rect, _fingerprint(image)
            if (found := found + 1) == _MAX_PAGE_FIGURES:
                return


def _is_next_strip(last: Rect, rect: Rect) -> bool:
    touches = min(abs(rect.top - last.bottom), abs(rect.bottom - last.top)) < 1
    return touches and abs(rect.left - last.left) + abs(rect.right - last.right) < 1


def _is_background(rect: Rect, box: Box, lines: list[Line]) -> bool:
    over = [line for line in lines if rect.holds((line.left + line.right) / 2, line.baseline)]
    if box.width * box.height > 0.8 and sum(len(x.text) for x in over) > _MAX_BACKGROUND_TEXT:
        return True
    covered = sum((line.right - line.left) * line.size for line in over)
    return covered > _MAX_COVERED_SHARE * rect.width * rect.height


def _fingerprint(image: Any) -> str:
    size = raw.FPDFImageObj_GetImageDataRaw(image, None, 0)
    data = ctypes.create_string_buffer(size)
    raw.FPDFImageObj_GetImageDataRaw(image, data, size)
    return f"{size}-{zlib.crc32(data)}"


def draw(path: str, places: list[tuple[int, list[float]]]) -> Iterator[Picture | None]:
    """Yields each box of a page without the real text over it, or None if it shows nothing."""
    document = open_document(path)
    for number, own in groupby(places, key=lambda place: place[0]):
        page = document[number - 1]
        for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
            raw.FPDFPageObj_SetIsActive(text.raw, False)
        yield from (_picture(page, Box(*box)) for _, box in own)
        page.close()


def _picture(page: pdfium.PdfPage, box: Box) -> Picture | None:
    width, height = page.get_size()
    right, bottom = 1 - box.left - box.width, 1 - box.top - box.height
    crop = box.left * width, bottom * height, right * width, box.top * height
    scale = min(_MAX_SCALE, _MAX_SIDE / max(box.width * width, box.height * height))
    image = page.render(scale=scale, crop=crop, draw_annots=False, may_draw_forms=False).to_pil()
    darkest, lightest = image.convert("L").getextrema()
    if lightest - darkest < 24:
        return None
    image.save(encoded := io.BytesIO(), "WEBP", quality=88, method=0)
    return Picture(encoded.getvalue())
