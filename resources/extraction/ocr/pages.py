"""Pages without text: read here by Tesseract, or cut out to be sent to a model."""

from collections.abc import Sequence
from pathlib import Path

from resources.extraction.kinds import FileKind
from resources.extraction.ocr.page_text import text_from
from resources.extraction.ocr.tesseract import has_polish, recognise
from resources.extraction.sandbox.processes import run


def tesseract_available() -> bool:
    return has_polish()


def read_page(path: Path, kind: FileKind, number: int) -> str:
    """The page's text, or nothing when it shows only pictures."""
    return text_from(recognise(path, kind, number), number)


def cut_pages(path: Path, kind: FileKind, numbers: Sequence[int]) -> tuple[bytes, str]:
    """A file of just these pages, and its MIME type."""
    if kind == FileKind.IMAGE:
        return run("pictures:for_model", path=path)[0], "image/jpeg"
    return run("pdf.copies:cut", path=path, numbers=list(numbers))[0], "application/pdf"
