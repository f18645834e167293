"""Turns a file into text."""

import os
from collections.abc import Callable
from pathlib import Path

from django.conf import settings

from resources.extraction.errors import error_for
from resources.extraction.faults import Cause
from resources.extraction.kinds import FileKind
from resources.extraction.pdf.assembly import assemble
from resources.extraction.pdf.shapes import Block, Page
from resources.extraction.result import Extraction, OutlineEntry, PageText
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
    if kind == FileKind.PDF:
        return _extract_pdf(path, report)
    if kind == FileKind.IMAGE:
        run("pictures:check", path=path)
        extraction = Extraction([PageText("", 1)], unread_pages=[1])
    else:
        extraction = _extract_text(path, kind)
    report(len(extraction.pages), len(extraction.pages))
    return extraction


def unlock(path: Path, password: str, target: Path) -> None:
    """Write a copy of a locked PDF that needs no password."""
    run("pdf.copies:decrypt", path=path, password=password, target=target)


def _extract_text(path: Path, kind: FileKind) -> Extraction:
    limits = {"max_pages": settings.WOLFMED_MAX_FILE_PAGES} if kind == FileKind.PPTX else {}
    texts = run(_READERS[kind], path=path, **limits)
    if not any(texts):
        raise error_for(Cause.NO_TEXT)
    pages = [
        PageText(text, number if kind == FileKind.PPTX else None)
        for number, text in enumerate(texts, start=1)
    ]
    return Extraction(pages, _outline_of(pages))


def _extract_pdf(path: Path, report: Progress) -> Extraction:
    pages: list[Page] = []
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
                pages.append(Page(number, label, is_scan, [Block(*block) for block in blocks]))
            report(len(pages), total)
    pages.sort(key=lambda page: page.number)
    texts = assemble(pages, outline)
    unread = [page.number for page in pages if page.is_scan]
    if not unread and not any(page.text for page in texts):
        raise error_for(Cause.NO_TEXT)
    return Extraction(texts, outline or _outline_of(texts), unread)


def _outline_of(pages: list[PageText]) -> list[OutlineEntry]:
    outline = []
    for page in pages:
        in_code = False
        for line in page.text.split("\n"):
            in_code ^= line.startswith("```")
            marks, _, title = line.partition(" ")
            if title and not in_code and set(marks) == {"#"}:
                outline.append(OutlineEntry(title, len(marks), page.number))
    return outline
