"""Making, renaming and deleting rooms."""

from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from progress import jobs
from progress.models import Job
from resources.access import access_room, rooms_of
from resources.models import Role, Room
from resources.names import clean_name
from wolfmed.accounts.models import User
from wolfmed.errors import LimitExceeded, NotAllowed, UserError
from wolfmed.text import fold

MAX_NAME_CHARS = 100


def create_room(*, user: User, name: str) -> Room:
    limit = settings.WOLFMED_MAX_ROOMS
    if Room.objects.filter(owner=user, is_personal=False).count() >= limit:
        message = _("You have reached the limit of rooms, which is %(limit)s. Delete one first.")
        raise LimitExceeded(message % {"limit": limit})
    room = Room.objects.create(owner=user, name=_unused_name(user, name))
    room.role = Role.OWNER
    return room


def rename_room(*, user: User, room_id: UUID | str, name: str) -> Room:
    room = _own_room(user, room_id)
    room.name = _unused_name(user, name, room)
    room.save(update_fields=["name"])
    return room


def delete_room(*, user: User, room_id: UUID | str) -> None:
    erase_room(_own_room(user, room_id))


@transaction.atomic
def erase_room(room: Room) -> None:
    """Deletes the room and stops its jobs. The caller has checked access."""
    jobs.end(Job.objects.filter(tag=room.job_tag), Job.Status.STOPPED)
    room.delete()


def _own_room(user: User, room_id: UUID | str) -> Room:
    room = access_room(user, room_id, Role.OWNER)
    if room.is_personal:
        raise NotAllowed(_("Your personal room cannot be renamed or deleted."))
    return room


def _unused_name(user: User, name: str, renamed: Room | None = None) -> str:
    name = clean_name(name, MAX_NAME_CHARS)
    others = (room for room in rooms_of(user) if room.role == Role.OWNER and room != renamed)
    if any(fold(str(room)) == fold(name) for room in others):
        raise UserError(_("You already have a room named “%(name)s”.") % {"name": name})
    return name
