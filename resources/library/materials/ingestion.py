"""From a stored file to searchable text."""

import time
from dataclasses import replace
from pathlib import Path

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from progress.reporter import JobStopped, Reporter
from resources.blocks.stored_text import page_from_text
from resources.extraction.extract import extract
from resources.extraction.kinds import FileKind
from resources.extraction.result import Extraction
from resources.index.documents import stored_extraction
from resources.index.writing import drop_document, index_document
from resources.library.materials.notices import notices_for, page_ranges
from resources.library.materials.scans import choose_reader
from resources.library.materials.storage import local_copy
from resources.models import Material
from resources.schemes.previews import preview_of
from wolfmed.errors import UserError

_SECONDS_BETWEEN_REPORTS = 0.2
_SECONDS_BETWEEN_SAVES = 30
_PAGES_FOR_PREVIEW = 5


def read_material(material: Material, reporter: Reporter) -> None:
    reporter.progress("reading", 2, _("Opening the file..."))
    with local_copy(material) as path:
        draft = _Draft(material, _extract(path, FileKind(material.kind), reporter), reporter)
        if material.unread_pages:
            draft.save()
            _read_scans(path, draft, reporter)
        else:
            reporter.progress("indexing", 80, _("Making it searchable..."))
            draft.save()
    draft.finish()


def _extract(path: Path, kind: FileKind, reporter: Reporter) -> Extraction:
    reported_at = time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal reported_at
        if total and time.monotonic() - reported_at > _SECONDS_BETWEEN_REPORTS:
            message = _("Reading page %(done)s of %(total)s...")
            counts = {"done": max(done, 1), "total": total}
            reporter.progress("reading", 5 + 55 * done // total, message % counts)
            reported_at = time.monotonic()

    return extract(path, kind, on_progress=report)


def _read_scans(path: Path, draft: "_Draft", reporter: Reporter) -> None:
    material = draft.material
    waiting = list(material.unread_pages)

    def report() -> None:
        done = len(waiting) - len(material.unread_pages)
        message = _("Reading scanned pages: %(done)s of %(total)s done...")
        counts = {"done": done, "total": len(waiting)}
        reporter.progress("ocr", 60 + 38 * done // len(waiting), message % counts)

    reader = choose_reader(reporter)
    report()
    saved_at = time.monotonic()
    try:
        for texts in reader.read(path, FileKind(material.kind), waiting):
            draft.add(texts, by_model=reader.is_model)
            report()
            # A model's requests are scarce, so no crash may lose what one gave.
            if reader.is_model or time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                draft.save()
                saved_at = time.monotonic()
    except UserError:
        draft.save()
        raise
    draft.save()


class _Draft:
    """A material's text as far as it has been read, with what OCR gave in earlier attempts."""

    def __init__(self, material: Material, extraction: Extraction, reporter: Reporter) -> None:
        self.material = material
        self._extraction = extraction
        self._reporter = reporter
        self._scanned: dict[int | None, str] = {}
        self._text_is_new = material.status != Material.Status.READY
        if not self._text_is_new:
            read = set(extraction.unread_pages) - set(material.unread_pages)
            earlier = stored_extraction(material.uri).pages
            self._scanned = {page.number: page.text for page in earlier if page.number in read}
        material.unread_pages = [n for n in extraction.unread_pages if n not in self._scanned]

    def add(self, texts: dict[int, str], *, by_model: bool) -> None:
        material = self.material
        self._scanned.update(texts.items())
        self._text_is_new |= any(texts.values())
        material.unread_pages = [n for n in material.unread_pages if n not in texts]
        if by_model:
            written = {number for number, text in texts.items() if text}
            material.transcribed_pages = sorted(written.union(material.transcribed_pages))

    def save(self) -> None:
        material = self.material
        pages = [
            page_from_text(self._scanned[page.number], page.number, page.label)
            if page.number in self._scanned
            else page
            for page in self._extraction.pages
        ]
        texts = [
            page.text for page in [page for page in pages if page.has_text][:_PAGES_FOR_PREVIEW]
        ]
        material.page_count = len(pages) if pages[0].number else None
        if not self._reporter.lease.job.exists():
            raise JobStopped
        if texts and self._text_is_new:
            material.preview = preview_of("\n".join(texts))
            self._index(replace(self._extraction, pages=pages, unread_pages=material.unread_pages))
            self._text_is_new = False
        else:
            self._write(still_reading=True)

    def _index(self, extraction: Extraction) -> None:
        material = self.material
        if material.status == Material.Status.READY:
            # It is being searched, so the row and the index must change version together.
            material.version += 1
            with transaction.atomic():
                self._write(still_reading=True)
                index_document(material.uri, material.version, extraction)
            return
        # Outside a transaction, which on SQLite would hold up every writer for a whole book.
        index_document(material.uri, material.version, extraction)
        material.status = Material.Status.READY
        self._write(still_reading=True)

    def finish(self) -> None:
        if self.material.status != Material.Status.READY:
            raise UserError(
                _("No text was found in this file. If it is a photo, take a sharper one.")
            )
        self._write(still_reading=False)

    def _write(self, *, still_reading: bool) -> None:
        notices = notices_for(self.material, still_reading=still_reading)
        if blank := [number for number, text in self._scanned.items() if number and not text]:
            notices.append(
                _("Scanned pages on which no text was found: %(pages)s.")
                % {"pages": page_ranges(blank)}
            )
        # Not `save`, which would undo a rename or a move made meanwhile.
        names = ("status", "version", "preview", "page_count", "unread_pages", "transcribed_pages")
        fields = {name: getattr(self.material, name) for name in names}
        row = Material.objects.filter(pk=self.material.pk, job=self.material.job_id)
        if not row.update(**fields, notices=notices, updated_at=timezone.now()):
            if not Material.objects.filter(pk=self.material.pk).exists():
                drop_document(self.material.uri)
            raise JobStopped
