"""A new reading of a material, kept apart until it is whole. The old text serves until then."""

from base64 import b64decode, b64encode
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from progress.models import Job
from progress.reporter import JobStopped, Reporter
from resources.blocks.codec import pack_blocks, unpack_blocks
from resources.blocks.model import Page
from resources.extraction.ocr.pages import Scan
from resources.extraction.result import Extraction, Omitted
from resources.index.documents import stored_extraction
from resources.index.writing import index_document
from resources.library.materials.assets import add_assets, drop_unused_assets
from resources.library.materials.draft import Draft
from resources.library.materials.import_job import IMPORT
from resources.library.materials.signals import reading_changed
from resources.models import Material, SavedScan
from resources.models.library import READING_FORMAT
from wolfmed.errors import UserError

_ILLEGIBLE = (Omitted.SCAN, Omitted.WRITING)


class GaveWay(Exception):
    """Something that a student asked for comes first. The reading goes on afterwards."""


class Rereading(Draft):
    def __init__(self, material: Material, extraction: Extraction, reporter: Reporter) -> None:
        # Only in memory, so that the draft takes nothing over from the old text.
        material.status = Material.Status.PROCESSING
        super().__init__(material, extraction, reporter)
        for saved in material.saved_scans.filter(reading_format=READING_FORMAT).iterator(20):
            if saved.page in material.unread_pages:
                super().add_page(saved.page or 0, _unpack(saved))
            elif saved.figure in material.unread_figures:
                super().add_figure(saved.figure, _unpack(saved))

    def add_page(self, number: int, scan: Scan) -> None:
        super().add_page(number, scan)
        self._keep(scan, page=number)

    def add_figure(self, key: str, scan: Scan) -> None:
        super().add_figure(key, scan)
        self._keep(scan, figure=key)

    def save(self) -> None:
        """Does nothing, as half a reading must not replace a whole one."""

    def finish(self) -> None:
        """Replaces the old text, and tells whatever quotes it, in one transaction."""
        material, version = self.material, self.material.version
        before = stored_extraction(material.uri).pages
        pages = self._with_transcriptions(self.pages(), before)
        if not any(page.has_text for page in pages):
            raise UserError(_("There is no text here."))
        add_assets(material, pages, self.pictures)
        self.describe(pages)
        material.status, material.version = Material.Status.READY, version + 1

        def write_row() -> None:
            row = self._lock()
            if row.version != version or row.is_being_read:
                raise GaveWay
            fields = self.saved_fields(still_reading=False)
            Material.objects.filter(pk=row.pk).update(**fields, reread_after=None)
            row.saved_scans.all().delete()
            drop_unused_assets(row, pages)
            reading_changed.send(Material, material=row, before=before, after=pages)

        read = replace(self._extraction, pages=pages, unread_pages=material.unread_pages)
        index_document(material.uri, material.version, read, together_with=write_row)

    def _with_transcriptions(self, pages: list[Page], before: list[Page]) -> list[Page]:
        """Keeps the pages that a model once wrote down and OCR cannot read, such as handwriting."""
        material = self.material
        illegible = [each for each in material.omissions if each[0] in _ILLEGIBLE]
        numbers = {page for _kind, page in illegible} & set(material.transcribed_pages)
        kept = {page.number: page for page in before if page.number in numbers}
        material.transcribed_pages = sorted(numbers)
        material.omissions = [
            each for each in material.omissions if each[0] not in _ILLEGIBLE or each[1] not in kept
        ]
        return [kept.get(page.number, page) for page in pages]

    def _keep(self, scan: Scan, **part: int | str) -> None:
        pictures = {key: b64encode(data).decode() for key, data in scan.pictures.items()}
        found = [pack_blocks(scan.blocks), pictures, scan.omitted]
        with transaction.atomic():
            self._lock().saved_scans.create(reading_format=READING_FORMAT, found=found, **part)
        if Job.objects.filter(kind=IMPORT.name, status=Job.Status.QUEUED).exists():
            raise GaveWay

    def _lock(self) -> Material:
        if not self._reporter.lease.job.exists():
            raise JobStopped
        if row := Material.objects.select_for_update().filter(pk=self.material.pk).first():
            return row
        raise GaveWay


def _unpack(saved: SavedScan) -> Scan:
    blocks, pictures, omitted = saved.found
    decoded = {key: b64decode(data) for key, data in pictures.items()}
    return Scan(unpack_blocks(blocks), decoded, list(map(Omitted, omitted)))
