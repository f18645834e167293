"""The sources that a command's arguments name: files, folders and URIs."""

from collections.abc import Iterable
from pathlib import Path

from django.utils.translation import gettext as _

from progress.listening.terminal import terminal_bar
from resources.library.materials.importing import files_under, import_path
from resources.models import Material, Room
from resources.registry import access_resource
from resources.schemes.base import Resource
from wolfmed.accounts.models import User
from wolfmed.errors import UserError


def source_names(arguments: Iterable[str]) -> list[str]:
    """Returns each URI or file once, with folders opened."""
    names: list[str] = []
    for argument in arguments:
        names += [argument] if "://" in argument else map(str, files_under(Path(argument)))
    if not names:
        raise UserError(_("There are no files in that folder."))
    return list(dict.fromkeys(names))


def open_source(user: User, room: Room, name: str) -> Resource:
    """Returns the named source, first importing a file that is not yet in the room."""
    if "://" in name:
        return access_resource(user, name)
    with terminal_bar() as listener:
        material = import_path(user=user, room=room, path=Path(name), listener=listener)
    if material.status != Material.Status.READY:
        raise UserError(" ".join(material.notices) or str(material.get_status_display()))
    return access_resource(user, material.uri)
