from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from resources.commands import LibraryCommand
from tools.study.transfer.importing import import_file
from wolfmed.errors import UserError
from wolfmed.ops.commands import opened


class Command(LibraryCommand):
    help = "Import questions from Wolfmed JSON, or cards from CSV or TSV."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        user, room = self.user_and_room(options)
        with opened(options["file"], "rb") as file:
            result = import_file(user=user, room=room, name=options["file"].name, file=file)
        saved_id = result.collection and str(result.collection.pk)
        counts = {"added": result.added, "updated": result.updated, "unchanged": result.unchanged}
        if options["json"]:
            rejected = list(map(asdict, result.rejected))
            imported = sum(counts.values())
            self.write_json({"id": saved_id, "imported": imported, "rejected": rejected, **counts})
        else:
            for record in result.rejected:
                self.stdout.write(f"#{record.index}: {record.reason}")
            line = _("New: %(added)s. Updated: %(updated)s. Already there: %(unchanged)s.") % counts
            self.stdout.write(f"{saved_id or ''} {line}".strip())
        if result.collection is None:
            raise UserError(_("Nothing in the file could be imported."))
