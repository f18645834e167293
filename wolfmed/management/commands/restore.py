import sqlite3
import zlib
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from django.core.management import CommandError, CommandParser

from wolfmed.ops.backup.archive import restore
from wolfmed.ops.commands import WolfmedCommand


class Command(WolfmedCommand):
    help = "Load a backup into a new data folder or an empty PostgreSQL database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--allow-missing-files",
            action="store_true",
            help="Go on although some uploads that the database names are lost.",
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            count = restore(file, allow_missing_files=options["allow_missing_files"])
        except (BadZipFile, zlib.error, sqlite3.DatabaseError):
            raise CommandError(f"{file} is damaged, or is not a backup.") from None
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}") from None
        self.stdout.write(f"Restored from {file}. Files: {count}.")
