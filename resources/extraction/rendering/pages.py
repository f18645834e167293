"""Pages as the viewer shows them: an image, and the place of a quote on it."""

from itertools import groupby
from pathlib import Path

from resources.extraction.kinds import FileKind
from resources.extraction.ocr.tesseract import has_polish, recognise
from resources.extraction.rendering.matching import Box, enclose, find_quote
from resources.extraction.sandbox.processes import run

__all__ = ["PAGE_MIME_TYPE", "Box", "locate_quote", "render_page"]

PAGE_MIME_TYPE = "image/webp"


def render_page(path: Path, kind: FileKind, number: int, *, width: int) -> bytes:
    """A PDF's page or a photo, `width` pixels wide. A smaller photo is not enlarged."""
    is_pdf = kind == FileKind.PDF
    image: bytes = run("pictures:for_viewer", path=path, is_pdf=is_pdf, number=number, width=width)[
        0
    ]
    return image


def locate_quote(path: Path, kind: FileKind, number: int, quote: str) -> list[Box]:
    """One box a line; none if the quote is not there. A scan takes seconds, so cache the result."""
    if kind == FileKind.PDF:
        [boxes] = run("rendering.pdf_highlights:locate", path=path, number=number, quote=quote)
        if boxes is not None:
            return [Box(*box) for box in boxes]
    if kind not in (FileKind.PDF, FileKind.IMAGE) or not has_polish():
        return []
    words, width, height = recognise(path, kind, number)
    found = [words[index] for index in find_quote(quote, [word.text for word in words])]
    return [
        enclose(
            (x / width, y / height)
            for left, top, across, down in (word.box for word in line)
            for x, y in ((left, top), (left + across, top + down))
        )
        for _, line in groupby(found, key=lambda word: word.line)
    ]
