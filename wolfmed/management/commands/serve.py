import gc
import os
import socket
from typing import Any

import uvicorn
from django.core.management import BaseCommand, CommandError, CommandParser

from wolfmed.db.connections import migrate_if_needed, pool_connections


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}") from None


class Command(BaseCommand):
    help = "Migrate the database and serve Wolfmed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        migrate_if_needed()
        pool_connections(wait_seconds=10)
        listener = listen(host, port)
        config = uvicorn.Config(
            "wolfmed.asgi:application",
            lifespan="off",
            log_config=None,
            access_log=False,
            timeout_graceful_shutdown=2,
            ws_max_size=4096,
            # Events are short, and a compressor would cost each socket time and memory.
            ws_per_message_deflate=False,
        )
        config.load()
        gc.freeze()
        self.stdout.write(f"Wolfmed is running at http://{host}:{listener.getsockname()[1]}/")
        self.stdout.flush()
        try:
            uvicorn.Server(config).run([listener])
        except KeyboardInterrupt:
            # Waiting for worker threads could take minutes; their jobs resume at the next start.
            os._exit(0)
