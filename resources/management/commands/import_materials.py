from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from progress.listening.terminal import terminal_bar
from resources.access import access_room
from resources.commands import LibraryCommand
from resources.library.materials.importing import files_under, import_path
from resources.library.materials.uploads import title_of
from resources.models import Material, Role, Room
from wolfmed.accounts.models import User
from wolfmed.errors import UserError
from wolfmed.text import storable


class Command(LibraryCommand):
    help = "Add files, or the files in folders, to a room and make them searchable."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")

    def handle(self, *args: Any, **options: Any) -> None:
        user, room = self.user_and_room(options)
        access_room(user, room.pk, Role.EDITOR)
        files = [file for path in options["paths"] for file in files_under(path)]
        if not files:
            raise UserError(_("There are no files to import."))
        failed = []
        for file in files:
            line = _import(user, room, file)
            if options["json"]:
                self.write_json(line)
            else:
                cells = (line["status"], line["title"], line["uri"], *line["notices"])
                self.stdout.write("  ".join(filter(None, cells)))
            if line["status"] == "failed":
                failed.append(line)
        if failed:
            counts = {"failed": len(failed), "total": len(files)}
            first = {"title": failed[0]["title"], "cause": " ".join(failed[0]["notices"])}
            raise UserError(
                _("Files not imported: %(failed)s of %(total)s. %(title)s: %(cause)s")
                % (counts | first)
            )


def _import(user: User, room: Room, file: Path) -> dict[str, Any]:
    line = {"uri": None, "title": title_of(file.name), "status": "failed", "pages": None}
    try:
        with terminal_bar() as listener:
            material = import_path(user=user, room=room, path=file, listener=listener)
    except UserError as error:
        return {**line, "notices": [storable(str(error))]}
    notices = list(material.notices)
    if material.status == Material.Status.LOCKED:
        notices = [_("This PDF is locked. Enter its password in the room's library.")]
    if material.title != line["title"]:
        notices.append(
            _("This file is already in the room, as “%(title)s”.") % {"title": material.title}
        )
    return {
        **line,
        "uri": material.uri,
        "status": "ready" if material.status == Material.Status.READY else "failed",
        "pages": material.page_count,
        "notices": notices,
    }
