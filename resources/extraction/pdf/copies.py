"""Writes an unlocked copy of a PDF."""

from collections.abc import Iterator

from pypdf import PdfReader, PdfWriter

from resources.extraction.faults import Cause, Fault


def decrypt(path: str, password: str, target: str) -> Iterator[None]:
    reader = PdfReader(path)
    if reader.is_encrypted and not reader.decrypt(password):
        raise Fault(Cause.WRONG_PASSWORD)
    PdfWriter(clone_from=reader).write(target)
    yield None
