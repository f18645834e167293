from django.db import transaction
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from progress import jobs
from progress.models import Job
from rag.models import Thread
from wolfmed.errors import UserError
from wolfmed.text import storable

TITLE_CHARS = 80


def title_from(text: str) -> str:
    return Truncator(" ".join(storable(text).split())).chars(TITLE_CHARS)[:TITLE_CHARS]


def rename_thread(thread: Thread, title: str) -> None:
    if not title_from(title):
        raise UserError(_("Give the thread a name."))
    thread.title = title_from(title)
    thread.save(update_fields=["title"])


@transaction.atomic
def delete_thread(thread: Thread) -> None:
    """Its tests and decks stay."""
    jobs.end(Job.objects.filter(pk__in=thread.runs.values("job")), Job.Status.STOPPED)
    thread.delete()
