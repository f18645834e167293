"""After an upgrade, reads stored materials again: one at a time, and after students' imports."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone, translation

from progress import jobs
from progress.kinds import JobKind
from progress.models import Job
from progress.reporter import Reporter
from resources.library.materials.import_job import IMPORT
from resources.library.materials.ingestion import read_material
from resources.library.rereading.draft import GaveWay, Rereading
from resources.models import Material
from resources.models.library import READING_FORMAT

PAUSE_AFTER_FAILURE = timedelta(days=1)


def request_rereading() -> None:
    """Queues the smallest material that an earlier version read, unless something is being read."""
    outdated = Material.objects.filter(
        Q(reread_after=None) | Q(reread_after__lt=timezone.now()),
        reading_format__lt=READING_FORMAT,
        status=Material.Status.READY,
    )
    if not (material := outdated.select_related("author", "job").order_by("size", "pk").first()):
        return
    if Job.objects.filter(kind__in=(IMPORT.name, REREAD.name), status__in=Job.ACTIVE).exists():
        return
    # Its notices are written in the language that it was added in.
    with translation.override(material.job.language if material.job else None):
        job = jobs.create(REREAD, owner=material.author, payload={"material": str(material.pk)})
    jobs.enqueue(job)


def _work(job: Job, reporter: Reporter) -> None:
    outdated = Material.objects.filter(reading_format__lt=READING_FORMAT)
    if material := outdated.filter(pk=job.payload["material"]).first():
        with suppress(GaveWay):
            read_material(material, reporter, Rereading)


def _go_on(job: Job) -> None:
    if job.status != Job.Status.DONE:
        later = timezone.now() + PAUSE_AFTER_FAILURE
        Material.objects.filter(pk=job.payload["material"]).update(reread_after=later)
    request_rereading()


REREAD = JobKind("reread", "imports", _work, on_end=_go_on, find_work=request_rereading)
