"""Writing notes. Search indexes a note again on first use after its version has risen."""

from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from resources.access import access_note, access_room
from resources.models import Note, Role, Room
from resources.names import clean_name
from resources.schemes.previews import preview_of
from wolfmed.accounts.models import User
from wolfmed.db.lookups import one_of
from wolfmed.errors import LimitExceeded, UserError
from wolfmed.text import storable


class EditConflict(UserError):
    """The note changed after the student began to edit it."""

    status = 409

    def __init__(self, saved: Note) -> None:
        super().__init__(
            _(
                "This note was changed somewhere else while you were editing, so yours is not "
                "saved yet. Compare the two, then save again to replace the other version."
            )
        )
        self.saved = saved


def create_note(*, user: User, room: Room, title: str, content: str) -> Note:
    note = Note(room=access_room(user, room.pk, Role.EDITOR), author=user)
    write_note(note, title=title, content=content)
    return note


@transaction.atomic
def update_note(
    *, user: User, note_id: UUID | str, title: str, content: str, version: int | None = None
) -> Note:
    """Saves an edit, or raises EditConflict if the note has changed since a given `version`."""
    room = access_note(user, note_id, Role.EDITOR).room
    note = one_of(Note.objects.select_for_update(), note_id)
    note.room = room
    if version not in (None, note.version) and clean_content(content) != note.content:
        raise EditConflict(note)
    write_note(note, title=title, content=content)
    return note


def move_note(*, user: User, note_id: UUID | str, room_id: UUID | str) -> Note:
    note = access_note(user, note_id, Role.EDITOR)
    note.room = access_room(user, room_id, Role.EDITOR)
    note.save(update_fields=["room"])
    return note


def delete_note(*, user: User, note_id: UUID | str) -> None:
    access_note(user, note_id, Role.EDITOR).delete()


def write_note(note: Note, *, title: str, content: str) -> None:
    """Saves the note's title and content. The caller has checked access."""
    note.title, note.content = clean_name(title), clean_content(content)
    note.preview = preview_of(note.content)
    saved = Note.objects.filter(pk=note.pk).values_list("content", "version").first()
    if saved:
        note.version = saved[1] + (saved[0] != note.content)
    note.save()


def clean_content(content: str) -> str:
    content = storable(content)
    if len(content.encode()) > settings.WOLFMED_MAX_NOTE_KB * 1024:
        raise LimitExceeded(too_large_message())
    return content


def too_large_message() -> str:
    return _("The note is larger than the limit of %(limit)s KB. Split it into several notes.") % {
        "limit": settings.WOLFMED_MAX_NOTE_KB
    }
