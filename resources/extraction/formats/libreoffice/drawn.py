"""Reads the words of the PDF that LibreOffice drew, by which a quote's page is found."""

from collections.abc import Iterator

import pypdfium2

from resources.extraction.faults import Cause, Fault
from resources.extraction.repair import one_line


def page_texts(path: str, max_pages: int) -> Iterator[str]:
    document = pypdfium2.PdfDocument(path)
    if len(document) > max_pages:
        raise Fault(Cause.TOO_MANY_PAGES)
    for page in document:
        yield one_line(page.get_textpage().get_text_range())
