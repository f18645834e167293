from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from wolfmed.ops.backup.archive import back_up
from wolfmed.ops.commands import WolfmedCommand


class Command(WolfmedCommand):
    help = "Write the database and every upload to a zip file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--allow-missing-files",
            action="store_true",
            help="Go on although some uploads that the database names are lost.",
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            count = back_up(file, allow_missing_files=options["allow_missing_files"])
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}") from None
        self.stdout.write(f"Saved to {file}. Files: {count}.")
