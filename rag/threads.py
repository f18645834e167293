from django.db import transaction
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from progress import jobs
from progress.models import Job
from rag.models import Thread
from rag.prompt.resolving import ResolvedPrompt
from wolfmed.errors import UserError
from wolfmed.text import storable

TITLE_CHARS = 80
# Fewer, as in “Summarise @file”, mean nothing without the name that follows.
_WORDS_THAT_STAND_ALONE = 3


def title_from(text: str) -> str:
    return Truncator(" ".join(storable(text).split())).chars(TITLE_CHARS)[:TITLE_CHARS]


def title_of(prompt: ResolvedPrompt) -> str:
    """Returns a title from the student's words, naming documents only where it needs them."""
    words, with_names = prompt.request, prompt.question
    if not any(map(str.isalnum, words)):
        tools = ", ".join(str(command.tool.label) for command in prompt.commands)
        names = ", ".join(document.title for document in (*prompt.attached, *prompt.picked))
        return title_from(": ".join(filter(None, (tools, names))) or prompt.text)
    is_whole = words in with_names and len(words.split()) >= _WORDS_THAT_STAND_ALONE
    return title_from(words if is_whole or with_names.endswith(words) else with_names)


def rename_thread(thread: Thread, title: str) -> None:
    if not title_from(title):
        raise UserError(_("Give the thread a name."))
    thread.title = title_from(title)
    thread.save(update_fields=["title"])


@transaction.atomic
def delete_thread(thread: Thread) -> None:
    """Deletes the thread and its runs, but keeps the tests and decks that they made."""
    jobs.end(Job.objects.filter(pk__in=thread.runs.values("job")), Job.Status.STOPPED)
    thread.delete()
