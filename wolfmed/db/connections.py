"""Getting the database ready, and keeping each process to few connections."""

import fcntl
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import Error as DatabaseFailure
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

SECONDS_BETWEEN_POOL_CHECKS = 2
_MIGRATION_LOCK = 0x776F6C66


def connect() -> None:
    try:
        connection.ensure_connection()
    except DatabaseFailure as error:
        setting = "WOLFMED_DATA_DIR" if settings.EMBEDDED else "DATABASE_URL"
        cause = str(error).splitlines()[0]
        raise CommandError(f"Cannot open the database that {setting} names: {cause}") from None


def migrate_if_needed() -> None:
    """Applies missing migrations. Of several processes, one migrates and the others wait."""
    connect()
    with _migration_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


@contextmanager
def _migration_lock() -> Iterator[None]:
    try:
        if settings.EMBEDDED:
            with (settings.DATA_DIR / "migration.lock").open("w") as file:
                fcntl.flock(file, fcntl.LOCK_EX)
                yield
        else:
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            yield
    finally:
        # Also gives up PostgreSQL's lock.
        connection.close()


def pool_connections(*, wait_seconds: int, size: int | None = None) -> None:
    """Makes this process's threads share a few database connections."""
    connection.close()
    size = size or settings.WOLFMED_CONNECTIONS
    if settings.EMBEDDED:
        connection.settings_dict["OPTIONS"]["spare"] = size
        return
    connection.settings_dict["OPTIONS"]["pool"] = {
        "min_size": 1,
        "max_size": size,
        "timeout": wait_seconds,
        "reconnect_timeout": 4,
    }
    threading.Thread(target=_replace_dead_connections, name="pool", daemon=True).start()


def _replace_dead_connections() -> None:
    """Checks the pool for ever, as each dead connection would double a request's wait."""
    pool = connection.pool  # type: ignore[attr-defined]
    pool.open()
    while True:
        time.sleep(SECONDS_BETWEEN_POOL_CHECKS)
        pool.check()


def lend_connection() -> None:
    """Gives this thread's connection back to the pool, if there is one, until its next query."""
    if "pool" in connection.settings_dict["OPTIONS"] and not connection.in_atomic_block:
        connection.close()
