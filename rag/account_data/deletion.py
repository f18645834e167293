"""Deleting an account takes all that is the student's. Their shared rooms pass to a member."""

from django.db import transaction

from progress import jobs
from progress.models import Job
from resources.models import Membership, Role, Room
from resources.search.cache import cache as search_cache
from wolfmed.accounts.models import User


def next_owners_of(user: User) -> list[Membership]:
    """Returns who inherits each shared room: its first editor, or else its first reader."""
    members = Membership.objects.filter(room__owner=user).select_related("room", "user")
    heirs: dict[Room, Membership] = {}
    for member in sorted(members, key=lambda each: (each.role != Role.EDITOR, each.created_at)):
        heirs.setdefault(member.room, member)
    return list(heirs.values())


@transaction.atomic
def delete_account(user: User) -> None:
    for heir in next_owners_of(user):
        Room.objects.filter(pk=heir.room_id).update(owner=heir.user)
        heir.room.invitations.all().delete()
        heir.delete()
    jobs.end(user.jobs.all(), Job.Status.STOPPED)
    # Files, page pictures and the index go too: `resources.library.cleanup`.
    user.delete()
    transaction.on_commit(search_cache.clear)
