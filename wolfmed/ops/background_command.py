from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from wolfmed.db.connections import migrate_if_needed


class BackgroundCommand(BaseCommand):
    """A process that the full deployment runs beside the web process."""

    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.EMBEDDED:
            raise CommandError(
                "Without DATABASE_URL and REDIS_URL, `wolfmed serve` does this work itself."
            )
        migrate_if_needed()
        self.run(**options)

    def run(self, **options: Any) -> None:
        raise NotImplementedError
