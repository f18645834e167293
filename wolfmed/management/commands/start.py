from typing import Any

from django.conf import settings
from django.core.management import CommandError
from redis import RedisError

from wolfmed.db.connections import migrate_if_needed
from wolfmed.management.commands import serve
from wolfmed.ops.supervisor import FailedToStart, supervise
from wolfmed.web.health import ask_redis


class Command(serve.Command):
    help = "Start the web process, the workers and the scheduler, and restart any that dies."

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if settings.EMBEDDED:
            super().handle(*args, host=host, port=port, **options)
            return
        migrate_if_needed()
        try:
            ask_redis()
        except RedisError as error:
            raise CommandError(f"Cannot reach the server that REDIS_URL names: {error}") from None
        # Port 0 is settled here, so that a restarted web process keeps its address.
        with serve.listen(host, port) as trial:
            port = trial.getsockname()[1]
        run_workers = range(1, settings.WOLFMED_RUN_WORKERS + 1)
        commands = {
            "web": ["serve", "--host", host, "--port", str(port)],
            **{f"runs {number}": ["worker", "runs"] for number in run_workers},
            "imports": ["worker", "imports"],
            "scheduler": ["scheduler"],
        }
        try:
            supervise(commands)
        except FailedToStart as refusal:
            raise CommandError(f"The {refusal} process could not start.") from None
