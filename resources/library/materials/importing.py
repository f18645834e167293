"""Importing files from this machine's own disk, for commands."""

from collections.abc import Iterator
from pathlib import Path

from django.utils.translation import gettext as _

from progress.reporter import Listener
from resources.library.materials.changes import retry_material
from resources.library.materials.import_job import finish_here
from resources.library.materials.uploads import AlreadyInRoom, add_material
from resources.models import Material, Room
from wolfmed.accounts.models import User
from wolfmed.errors import UserError

# What operating systems and Office leave in folders unasked.
_LITTER_PREFIXES = (".", "~$", "__macosx", "thumbs.db", "desktop.ini")


def import_path(
    *, user: User, room: Room, path: Path, listener: Listener | None = None
) -> Material:
    """Imports the file now, or returns its material if it is already in the room.

    A refused file raises a UserError. One that is locked or shows no text is returned, with its
    status and notices saying so.
    """
    try:
        if not path.is_file():
            raise UserError(_("There is no file at %(path)s.") % {"path": path})
        file = path.open("rb")
    except OSError as error:
        raise UserError(
            _("The file cannot be opened: %(cause)s.") % {"cause": error.strerror}
        ) from None
    with file:
        try:
            return add_material(
                user=user, room=room, name=path.name, file=file, inline=True, listener=listener
            )
        except AlreadyInRoom as twin:
            material = retry_material(user=user, material_id=twin.material.pk, inline=True)
    return finish_here(material, listener)


def files_under(path: Path) -> Iterator[Path]:
    """Yields the path itself or, for a folder, the files in it and in its subfolders."""
    if not path.is_dir():
        yield path
        return
    for found in sorted(path.rglob("*")):
        parts = found.relative_to(path).parts
        if not found.is_dir() and not any(p.lower().startswith(_LITTER_PREFIXES) for p in parts):
            yield found
