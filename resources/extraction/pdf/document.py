"""Reads a PDF's pages, labels and outline. A long one is shared between two processes."""

from collections.abc import Iterator
from itertools import islice

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from resources.extraction.faults import Cause, Fault
from resources.extraction.pdf.files import open_document
from resources.extraction.pdf.shapes import Block, Page
from resources.extraction.repair import attach_accents, join_lines, one_line

# The processes take turns by this many pages, so that both get light and heavy chapters.
_BATCH = 16
_MAX_OUTLINE_ENTRIES = 20_000
# A scan may carry a stamp or a page number as real text.
_STAMP_LENGTH = 100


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
    text = one_line(
        attach_accents(
            join_lines(page.get_textpage().get_text_range().replace("\ufffe", "-\n").splitlines())
        )
    )
    blocks = [Block(text, 10, False, 1, 0, 1)] if text else []
    is_scan = _is_scan(page, blocks)
    page.close()
    label = one_line(document.get_page_label(index))
    return Page(
        index + 1, "" if label == str(index + 1) else label, is_scan, [] if is_scan else blocks
    )


def _is_scan(page: pdfium.PdfPage, blocks: list[Block]) -> bool:
    if not blocks:
        return bool(raw.FPDFPage_CountObjects(page))
    return False


def _outline(document: pdfium.PdfDocument) -> Iterator[tuple[str, int, int | None]]:
    for bookmark in islice(document.get_toc(), _MAX_OUTLINE_ENTRIES):
        destination = bookmark.get_dest()
        index = destination.get_index() if destination else None
        if title := one_line(bookmark.get_title()):
            yield title, bookmark.level + 1, None if index is None else index + 1
