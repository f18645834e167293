"""Turns a file into text."""

import os
from collections.abc import Callable
from pathlib import Path

from django.conf import settings

from resources.blocks.model import Page
from resources.blocks.stored_text import page_from_text
from resources.extraction.errors import error_for
from resources.extraction.faults import Cause, Fault
from resources.extraction.kinds import FileKind
from resources.extraction.pdf import shapes
from resources.extraction.pdf.assembly import assemble
from resources.extraction.result import Extraction, OutlineEntry, collect
from resources.extraction.sandbox.processes import Children, run

Progress = Callable[[int, int], None]

_READERS = {
    FileKind.DOCX: "formats.word:read",
    FileKind.PPTX: "formats.slides:read",
    FileKind.MARKDOWN: "formats.plain:read_markdown",
    FileKind.TEXT: "formats.plain:read_text",
}
# Below this, starting a second process costs more than it saves.
_PAGES_WORTH_SHARING = 80


def extract(path: Path, kind: FileKind, *, on_progress: Progress | None = None) -> Extraction:
    """Read a file. `on_progress` gets pages done and their total, and may raise to cancel."""
    report = on_progress or (lambda done, total: None)
    try:
        if kind == FileKind.PDF:
            return _extract_pdf(path, report)
        if kind == FileKind.IMAGE:
            run("pictures:check", path=path)
            extraction = Extraction([Page([], 1)], unread_pages=[1])
        else:
            extraction = _extract_text(path, kind)
    except Fault as fault:
        raise error_for(fault.cause) from None
    report(len(extraction.pages), len(extraction.pages))
    return extraction


def unlock(path: Path, password: str, target: Path) -> None:
    """Write a copy of a locked PDF that needs no password."""
    run("pdf.copies:decrypt", path=path, password=password, target=target)


def _extract_text(path: Path, kind: FileKind) -> Extraction:
    limits = {"max_pages": settings.WOLFMED_MAX_FILE_PAGES} if kind == FileKind.PPTX else {}
    is_slides = kind == FileKind.PPTX
    with Children() as children:
        children.start(_READERS[kind], path=path, **limits)
        extraction = collect(
            page_from_text(part, number if is_slides else None, is_slide=is_slides)
            if isinstance(part, str)
            else part
            for number, part in enumerate(children, start=1)
        )
    if not any(page.has_text for page in extraction.pages):
        raise error_for(Cause.NO_TEXT)
    return extraction


def _extract_pdf(path: Path, report: Progress) -> Extraction:
    pages: list[shapes.Page] = []
    with Children() as children:
        children.start(
            "pdf.document:read_first_share",
            path=path,
            max_pages=settings.WOLFMED_MAX_FILE_PAGES,
            share_from=_PAGES_WORTH_SHARING if (os.cpu_count() or 1) > 1 else None,
        )
        total, shared = next(children)
        if shared:
            children.start("pdf.document:read_second_share", path=path)
        report(0, total)
        outline: list[OutlineEntry] = []
        for message in children:
            outline += [OutlineEntry(*entry) for entry in message.get("outline", [])]
            for number, label, is_scan, blocks in message.get("pages", []):
                shaped = [shapes.Block(*block) for block in blocks]
                pages.append(shapes.Page(number, label, is_scan, shaped))
            report(len(pages), total)
    pages.sort(key=lambda page: page.number)
    texts = assemble(pages, outline)
    unread = [page.number for page in pages if page.is_scan]
    if not unread and not any(page.has_text for page in texts):
        raise error_for(Cause.NO_TEXT)
    return Extraction(collect(texts).pages, outline, unread)
