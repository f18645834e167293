"""Writing notes. Search indexes a note again on first use after its version has risen."""

from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from resources.access import access_destination, access_note, access_room
from resources.library.quota import check_quota, payer_of
from resources.models import Note, NoteVersion, Role, Room
from resources.names import MAX_TITLE_CHARS, clean_name
from resources.schemes.previews import preview_of
from wolfmed.accounts.models import User
from wolfmed.db.lookups import one_of
from wolfmed.errors import LimitExceeded
from wolfmed.text import storable

MAX_EARLIER_VERSIONS = 20
# Lines, cells and inline signs. Each costs a parser as much as a whole sentence does.
MAX_MARKS = 50_000
_MARKS = "\n|[*_~`<&\\"


def create_note(*, user: User, room: Room, title: str, content: str) -> Note:
    note = Note(room=access_room(user, room.pk, Role.EDITOR), author=user)
    check_quota(user, len(clean_content(content).encode()))
    write_note(note, title=title, content=content)
    return note


def store_as_note(author: User, room: Room, title: str, content: str) -> Note:
    """Makes a note of a text that was stored elsewhere and would be lost. No limit refuses it."""
    title, size = clean_name(title[:MAX_TITLE_CHARS]), len(content.encode())
    return Note.objects.create(
        room=room,
        author=author,
        title=title,
        content=content,
        size=size,
        preview=preview_of(content),
    )


@transaction.atomic
def update_note(*, user: User, note_id: UUID | str, title: str, content: str) -> Note:
    room = access_note(user, note_id, Role.EDITOR).room
    note = one_of(Note.objects.select_for_update(), note_id)
    note.room, text_before = room, note.content
    write_note(note, title=title, content=content)
    if note.content != text_before:
        # After writing, when it is known which versions are kept. A refusal undoes the write.
        check_quota(payer_of(note), 0)
    return note


def versions_of(user: User, note: Note) -> QuerySet[NoteVersion]:
    """Returns the earlier versions that an editor of the note may see, the newest first."""
    versions = note.earlier_versions.all()
    return versions if note.author_id == user.pk else versions.filter(room=note.room_id)


def move_note(*, user: User, note_id: UUID | str, room_id: UUID | str) -> Note:
    note = access_note(user, note_id, Role.EDITOR)
    note.room = access_destination(user, note, room_id)
    note.save(update_fields=["room"])
    return note


def delete_note(*, user: User, note_id: UUID | str) -> None:
    access_note(user, note_id, Role.EDITOR).delete()


@transaction.atomic
def write_note(note: Note, *, title: str, content: str) -> None:
    """Saves the note, and keeps the text that it replaces. The caller has checked access."""
    note.title, note.content = clean_name(title), clean_content(content)
    note.preview, note.size = preview_of(note.content), len(note.content.encode())
    if saved := Note.objects.select_for_update().filter(pk=note.pk).first():
        note.version = saved.version
        if saved.content != note.content:
            note.version += 1
            _keep_version(saved)
    note.save()


def _keep_version(saved: Note) -> None:
    same = {name: getattr(saved, name) for name in ("room_id", "title", "preview", "content")}
    versions = saved.earlier_versions
    versions.create(number=saved.version, size=saved.size, saved_at=saved.updated_at, **same)
    versions.filter(number__lte=saved.version - MAX_EARLIER_VERSIONS).delete()


def clean_content(content: str) -> str:
    content = storable(content)
    if len(content.encode()) > settings.WOLFMED_MAX_NOTE_KB * 1024:
        raise LimitExceeded(too_large_message())
    if sum(map(content.count, _MARKS)) > MAX_MARKS:
        message = _(
            "The note has over %(limit)s lines and Markdown signs. Split it into several notes."
        )
        raise LimitExceeded(message % {"limit": MAX_MARKS})
    return content


def too_large_message() -> str:
    return _("The note is larger than the limit of %(limit)s KB. Split it into several notes.") % {
        "limit": settings.WOLFMED_MAX_NOTE_KB
    }
