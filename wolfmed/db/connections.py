"""Getting the database ready, and keeping each process to few connections."""

import fcntl
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.contrib.auth import get_user_model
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
        _refuse_to_hide_embedded_site()
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _refuse_to_hide_embedded_site() -> None:
    """Raises if PostgreSQL has no account while the data folder's own database has some."""
    path, users = settings.EMBEDDED_DATABASE, get_user_model()
    if settings.EMBEDDED or not path.exists():
        return
    table = users._meta.db_table
    if table in connection.introspection.table_names() and users.objects.exists():
        return
    with closing(sqlite3.connect(path)) as embedded:
        has_table = embedded.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table])
        if not (has_table.fetchone() and embedded.execute(f"SELECT 1 FROM {table}").fetchone()):
            return
    raise CommandError(
        f"DATABASE_URL names a database with no accounts, but {settings.DATA_DIR} holds a site. "
        "To move it, run `wolfmed backup site.zip` without DATABASE_URL and REDIS_URL, then "
        "`wolfmed restore site.zip` with them. To start afresh, change WOLFMED_DATA_DIR."
    )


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
