from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from wolfmed.ops.backup.archive import back_up
from wolfmed.ops.commands import WolfmedCommand


class Command(WolfmedCommand):
    help = "Write the database and every upload to a zip file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            count = back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}") from None
        self.stdout.write(f"Saved to {file}. Files: {count}.")
