"""Getting the database ready, and keeping each process to few connections."""

import fcntl
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import Error as DatabaseFailure
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

SECONDS_BETWEEN_POOL_CHECKS = 2
_MIGRATION_LOCK = 0x776F6C66

T = TypeVar("T")

_poller: ThreadPoolExecutor | None = None


def connect() -> None:
    try:
        connection.ensure_connection()
    except DatabaseFailure as error:
        setting = "WOLFMED_DATA_DIR" if settings.EMBEDDED else "DATABASE_URL"
        cause = str(error).splitlines()[0]
        raise CommandError(f"Cannot open the database that {setting} names: {cause}") from None


def migrate_if_needed() -> None:
    """Safe in several processes at once: one migrates and the others wait."""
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


def pool_connections() -> None:
    """For the web process, where every request has a thread of its own."""
    connection.close()
    connection.settings_dict["OPTIONS"]["pool"] = {
        "min_size": 1,
        "max_size": settings.WOLFMED_WEB_CONNECTIONS,
        "timeout": 10,
        "reconnect_timeout": 4,
    }
    threading.Thread(target=_replace_dead_connections, name="pool", daemon=True).start()


def _replace_dead_connections() -> None:
    """Left to itself, the pool makes a request wait twice as long for each dead one it meets."""
    pool = connection.pool  # type: ignore[attr-defined]
    pool.open()
    while True:
        time.sleep(SECONDS_BETWEEN_POOL_CHECKS)
        pool.check()


def share_polling_connection() -> None:
    """For a worker, whose jobs spend most of their time waiting for a model."""
    global _poller
    _poller = ThreadPoolExecutor(1, thread_name_prefix="poll")


def poll(query: Callable[[], T]) -> T:
    """Make a query that a waiting job repeats. In a worker, the job lets go of its connection."""
    if _poller is None or connection.in_atomic_block:
        return query()
    connection.close()
    return _poller.submit(_reconnecting, query).result()


def _reconnecting(query: Callable[[], T]) -> T:
    try:
        return query()
    except DatabaseFailure:
        # The database may have restarted since the last poll.
        connection.close()
        return query()
