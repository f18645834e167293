from contextlib import suppress
from typing import Any

from progress.sweep import sweep_for_ever
from wolfmed.ops.background_command import BackgroundCommand


class Command(BackgroundCommand):
    help = "Requeue dropped jobs and prune old events in the full deployment."

    def run(self, **options: Any) -> None:
        with suppress(KeyboardInterrupt):
            sweep_for_ever()
