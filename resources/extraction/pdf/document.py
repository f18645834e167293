"""Reads a PDF's pages, labels and outline. A long one is shared between two processes."""

from collections.abc import Iterator
from itertools import islice

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from resources.extraction.faults import Cause, Fault
from resources.extraction.pdf.files import open_document
from resources.extraction.pdf.glyphs import Glyphs
from resources.extraction.pdf.headers_footers import is_in_margin
from resources.extraction.pdf.layout import arrange
from resources.extraction.pdf.lines import read_lines
from resources.extraction.pdf.shapes import Block, Page
from resources.extraction.repair import one_line

# The processes take turns by this many pages, so that both get light and heavy chapters.
_BATCH = 16
_MAX_OUTLINE_ENTRIES = 20_000
# A scan may carry a stamp or a page number as real text.
_STAMP_LENGTH = 200


def read_first_share(path: str, max_pages: int, share_from: int | None) -> Iterator[object]:
    """The page count and whether a second process is wanted, then pages, then the outline."""
    document = open_document(path)
    if len(document) > max_pages:
        raise Fault(Cause.TOO_MANY_PAGES)
    shared = share_from is not None and len(document) >= share_from
    yield len(document), shared
    yield from _batches(document, 0, 2 if shared else 1)
    yield {"outline": list(_outline(document))}


def read_second_share(path: str) -> Iterator[object]:
    yield from _batches(open_document(path), 1, 2)


def _batches(document: pdfium.PdfDocument, share: int, shares: int) -> Iterator[object]:
    indexes = range(len(document))
    for start in indexes[share * _BATCH :: shares * _BATCH]:
        yield {"pages": [_page(document, index) for index in indexes[start : start + _BATCH]]}


def _page(document: pdfium.PdfDocument, index: int) -> Page:
    page = document[index]
    glyphs = Glyphs(page)
    blocks = arrange(read_lines(glyphs), glyphs.height)
    unread = is_scan(page, blocks)
    page.close()
    number, label = index + 1, one_line(document.get_page_label(index))
    return Page(number, "" if label == str(number) else label, unread, [] if unread else blocks)


def is_scan(page: pdfium.PdfPage, blocks: list[Block]) -> bool:
    """Whether the page shows something that its text does not give. A blank page does not."""
    text = "".join(block.text for block in blocks)
    if not text:
        return bool(raw.FPDFPage_CountObjects(page))
    if text.count("\ufffd") > len(text) / 4:
        return True
    if len(text) > _STAMP_LENGTH or not all(map(is_in_margin, blocks)):
        return False
    width, height = page.get_size()
    bounds = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], 1))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(covered > 0.6 * width * height)


def _outline(document: pdfium.PdfDocument) -> Iterator[tuple[str, int, int | None]]:
    for bookmark in islice(document.get_toc(), _MAX_OUTLINE_ENTRIES):
        destination = bookmark.get_dest()
        index = destination.get_index() if destination else None
        if title := one_line(bookmark.get_title()):
            yield title, bookmark.level + 1, None if index is None else index + 1
