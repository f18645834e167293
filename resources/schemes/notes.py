from django.utils.translation import gettext_lazy as _

from resources.access import access_note
from resources.extraction.markdown.lines import page_from_markdown
from resources.extraction.result import Extraction
from resources.models import Note, Room
from resources.schemes.base import Resource, Scheme
from resources.schemes.listing import Lister
from wolfmed.accounts.models import User
from wolfmed.db.lookups import one_of
from wolfmed.errors import NotFound


def note_resource(note: Note) -> Resource:
    return Resource(
        uri=note.uri,
        type=Notes.type,
        title=note.title,
        icon="notebook-pen",
        preview=note.preview,
        version=note.version,
        room_id=note.room_id,
        created_at=note.created_at,
        updated_at=note.updated_at,
    )


_listed = Lister(Note, note_resource, without={"author", "content"}, order="-updated_at")


class Notes(Scheme):
    name = "note"
    type = "note"
    label = _("Notes")

    def list(self, user: User | None, room: Room | None) -> list[Resource]:
        if user is None:
            return []
        return _listed.readable(user, room)

    def get(self, user: User | None, identifier: str) -> Resource:
        if user is None:
            raise NotFound
        return note_resource(access_note(user, identifier))

    def read(self, resource: Resource) -> Extraction:
        return Extraction(
            [page_from_markdown(one_of(Note.objects.all(), resource.identifier).content)]
        )
