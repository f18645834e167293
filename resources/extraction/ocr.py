"""Pages without text: read here by Tesseract, or cut out to be sent to a model."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from resources.extraction.children import run
from resources.extraction.kinds import FileKind
from resources.extraction.markup import join_blocks
from resources.extraction.repair import join_lines, one_line
from resources.extraction.tesseract import has_polish, recognise


def tesseract_available() -> bool:
    return has_polish()


def read_page(path: Path, kind: FileKind, number: int) -> str:
    """The page's text, or nothing when it shows only pictures."""
    words = recognise(path, kind, number)
    return join_blocks(
        one_line(
            join_lines(
                [
                    " ".join(w.text for w in line)
                    for _, line in groupby(paragraph, key=lambda w: w.line)
                ]
            )
        )
        for _, paragraph in groupby(words, key=lambda word: word.line[:2])
    )


def cut_pages(path: Path, kind: FileKind, numbers: Sequence[int]) -> tuple[bytes, str]:
    """A file of just these pages, and its MIME type."""
    if kind == FileKind.IMAGE:
        return run("pictures:for_model", path=path)[0], "image/jpeg"
    return run("pdf.copies:cut", path=path, numbers=list(numbers))[0], "application/pdf"
