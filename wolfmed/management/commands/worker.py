import os
from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from wolfmed.celery import app
from wolfmed.db.connections import pool_connections
from wolfmed.ops.background_command import BackgroundCommand


class Command(BackgroundCommand):
    help = "Do the jobs of one queue in the full deployment."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queue", choices=settings.WOLFMED_THREADS)

    def run(self, **options: Any) -> None:
        queue = options["queue"]
        sizes = {
            "runs": settings.WOLFMED_RUN_CONNECTIONS,
            "imports": settings.WOLFMED_IMPORT_CONNECTIONS,
        }
        pool_connections(wait_seconds=60, size=sizes[queue])
        app.Worker(
            hostname=f"{queue}-{os.getpid()}@{os.uname().nodename}",
            queues=[queue],
            # Runs wait on the network, and files are read in child processes.
            pool_cls="threads",
            concurrency=settings.WOLFMED_THREADS[queue],
            quiet=True,
            redirect_stdouts=False,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        ).start()
