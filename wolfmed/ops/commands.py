import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _

from wolfmed.accounts.models import User
from wolfmed.errors import UserError


def find_user(email: str) -> User:
    user = User.objects.filter(email__iexact=email.strip(), is_active=True).first()
    if user is None:
        raise UserError(_("There is no account for %(email)s.") % {"email": email})
    return user


class WolfmedCommand(BaseCommand):
    """A command that reports a UserError as one line and a non-zero exit."""

    # The checks load every URL and view, which would double the time to start.
    requires_system_checks: list[str] = []

    def run_from_argv(self, argv: list[str]) -> None:
        # The system's own encoding may have no Polish letters, as in a pipe on Windows.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except UserError as error:
            raise CommandError(" ".join(str(error).split())) from None

    def write_json(self, value: Any) -> None:
        self.stdout.write(json.dumps(value, ensure_ascii=False))
        self.stdout.flush()


@contextmanager
def opened(path: Path, mode: str) -> Iterator[IO[bytes]]:
    """Opens a binary file named on the command line, and raises any OSError as a UserError."""
    try:
        with path.open(mode) as file:
            yield file
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
