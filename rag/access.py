"""The only way from an outside id to a thread or a run."""

from uuid import UUID

from django.db.models import QuerySet

from rag.models import Run, Thread
from resources.access import require_role
from resources.models import Room
from wolfmed.accounts.models import User
from wolfmed.db.lookups import one_of


def threads_in(user: User, room: Room) -> QuerySet[Thread]:
    return Thread.objects.filter(owner=user, room=room).order_by("-updated_at")


def access_thread(user: User, thread_id: UUID | str) -> Thread:
    thread = one_of(Thread.objects.filter(owner=user).select_related("room"), thread_id)
    thread.owner = user
    require_role(user, thread.room)
    return thread


def access_run(user: User, run_id: UUID | str) -> Run:
    run = one_of(Run.objects.filter(thread__owner=user).select_related("thread__room"), run_id)
    run.thread.owner = user
    require_role(user, run.thread.room)
    return run
