"""Runs Tesseract on a page and gives back its words with their places."""

import os
import subprocess
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from resources.extraction.errors import error_for
from resources.extraction.faults import Cause
from resources.extraction.kinds import FileKind
from resources.extraction.rendering.matching import Box
from resources.extraction.sandbox.processes import run


class Word(NamedTuple):
    text: str
    confidence: float
    # In pixels.
    box: Box
    # Tesseract's block, paragraph and line.
    line: tuple[str, ...]


class Scan(NamedTuple):
    # In reading order.
    words: list[Word]
    width: int
    height: int


def has_polish() -> bool:
    try:
        return "pol" in _tesseract("--list-langs").split()
    except (OSError, subprocess.SubprocessError):
        return False


def recognise(path: Path, kind: FileKind, number: int) -> Scan:
    [image] = run("pictures:for_tesseract", path=path, is_pdf=kind == FileKind.PDF, number=number)
    try:
        table = _tesseract("-", "-", "-l", "pol", "-c", "tessedit_create_tsv=1", image=image)
    except subprocess.TimeoutExpired:
        raise error_for(Cause.TOO_SLOW) from None
    except (OSError, subprocess.CalledProcessError):
        raise error_for(Cause.OCR_FAILED) from None
    # Columns: level, page, block, paragraph, line, word, the box, confidence and text.
    page, *rows = [line.split("\t") for line in table.split("\n")[1:] if line]
    words = [
        Word(row[11].strip(), float(row[10]), Box(*map(int, row[6:10])), tuple(row[2:5]))
        for row in rows
        if row[11].strip()
    ]
    return Scan(words, width=int(page[8]), height=int(page[9]))


def _tesseract(*arguments: str, image: bytes = b"") -> str:
    return subprocess.run(
        ["tesseract", *arguments],
        input=image,
        capture_output=True,
        check=True,
        timeout=settings.WOLFMED_MAX_EXTRACTION_SECONDS,
        # Its threads spin while they wait, which slows a busy machine many times over.
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
    ).stdout.decode(errors="replace")
