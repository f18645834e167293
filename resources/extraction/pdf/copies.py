"""Writes new PDFs from old ones."""

import io
from collections.abc import Iterator
from pathlib import Path

from pypdf import PdfReader, PdfWriter

from resources.extraction.faults import Cause, Fault


def decrypt(path: str, password: str, target: str) -> Iterator[None]:
    reader = PdfReader(path)
    if reader.is_encrypted and not reader.decrypt(password):
        raise Fault(Cause.WRONG_PASSWORD)
    Path(target).write_bytes(_saved(PdfWriter(clone_from=reader)))
    yield None


def cut(path: str, numbers: list[int]) -> Iterator[bytes]:
    reader, writer = PdfReader(path), PdfWriter()
    for number in numbers:
        if not 1 <= number <= len(reader.pages):
            raise Fault(Cause.NO_SUCH_PAGE)
        # Links would pull in the pages they lead to.
        writer.add_page(reader.pages[number - 1], excluded_keys=["/Annots"])
    yield _saved(writer)


def _saved(writer: PdfWriter) -> bytes:
    buffer = io.BytesIO()
    writer.write(buffer)
    return buffer.getvalue()
