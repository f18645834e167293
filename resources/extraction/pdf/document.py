"""Reads a PDF's pages, labels and outline. A long one is shared between two processes."""

from collections.abc import Iterator
from itertools import islice

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from resources.blocks.codec import pack_blocks
from resources.extraction.faults import Cause, Fault
from resources.extraction.pdf.files import open_document
from resources.extraction.pdf.page.reading import PageReading
from resources.extraction.repair import one_line
from resources.extraction.result import Omission, Omitted, OutlineEntry

# The processes take turns by this many pages, so that both get light and heavy chapters.
_BATCH = 16
_MAX_OUTLINE_ENTRIES = 20_000


def read_first_share(path: str, max_pages: int, share_from: int | None) -> Iterator[object]:
    """Yields the page count and whether a second process is wanted, then pages and the outline."""
    document = open_document(path)
    if len(document) > max_pages:
        raise Fault(Cause.TOO_MANY_PAGES)
    shared = share_from is not None and len(document) >= share_from
    yield len(document), shared
    yield from _batches(document, 0, 2 if shared else 1)
    yield from _outline(document)
    if document.get_formtype() == raw.FORMTYPE_XFA_FULL:
        yield Omission(Omitted.FORM)


def read_second_share(path: str) -> Iterator[object]:
    yield from _batches(open_document(path), 1, 2)


def _batches(document: pdfium.PdfDocument, share: int, shares: int) -> Iterator[object]:
    indexes = range(len(document))
    for start in indexes[share * _BATCH :: shares * _BATCH]:
        pages = []
        for index in indexes[start : start + _BATCH]:
            page = document[index]
            reading = PageReading(page)
            pages.append(_packed(reading, index + 1, one_line(document.get_page_label(index))))
            yield from (Omission(kind, index + 1) for kind in reading.omitted())
            page.close()
        yield pages


def _packed(reading: PageReading, number: int, label: str) -> list[object]:
    """Returns a `DraftPage` as JSON values, with its blocks apart from their measures."""
    drafts, frame = reading.drafts(), reading.glyphs.frame
    fields = number, "" if label == str(number) else label, reading.is_scan, frame[:2]
    return [fields, pack_blocks(draft.block for draft in drafts), [draft[1:] for draft in drafts]]


def _outline(document: pdfium.PdfDocument) -> Iterator[OutlineEntry]:
    for bookmark in islice(document.get_toc(), _MAX_OUTLINE_ENTRIES):
        destination = bookmark.get_dest()
        index = destination.get_index() if destination else None
        if title := one_line(bookmark.get_title()):
            yield OutlineEntry(title, bookmark.level + 1, None if index is None else index + 1)
