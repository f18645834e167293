"""Deleting an account takes all that is the student's. Their shared rooms pass to a member."""

from django.db import transaction

from progress import jobs
from progress.models import Job
from resources.models import Membership, Role, Room
from resources.search.cache import cache as search_cache
from wolfmed.accounts.models import User


def next_owners_of(users: list[User]) -> list[Membership]:
    """Returns who inherits each shared room: its first editor, or else its first reader."""
    members = Membership.objects.filter(room__owner__in=users).exclude(user__in=users)
    members = members.select_related("room", "user")
    heirs: dict[Room, Membership] = {}
    for member in sorted(members, key=lambda each: (each.role != Role.EDITOR, each.created_at)):
        heirs.setdefault(member.room, member)
    return list(heirs.values())


def hand_over_rooms(users: list[User]) -> None:
    for heir in next_owners_of(users):
        Room.objects.filter(pk=heir.room_id).update(owner=heir.user)
        heir.room.invitations.all().delete()
        heir.delete()


@transaction.atomic
def delete_accounts(users: list[User]) -> None:
    hand_over_rooms(users)
    jobs.end(Job.objects.filter(owner__in=users), Job.Status.STOPPED)
    for user in users:
        # Files, page pictures and the index go too: `resources.library.cleanup`.
        user.delete()
    transaction.on_commit(search_cache.clear)
