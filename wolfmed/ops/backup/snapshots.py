"""A consistent copy of a database that may be in use, and the way back."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection


def snapshot_name() -> str:
    return "database.sqlite3" if settings.EMBEDDED else "database.pgdump"


def take_snapshot(path: Path) -> None:
    if settings.EMBEDDED:
        with closing(sqlite3.connect(path)) as copy:
            connection.ensure_connection()
            connection.connection.backup(copy)
    else:
        _run_postgres_tool("pg_dump", "--format=custom", f"--file={path}")


def load_snapshot(path: Path) -> None:
    """Loads a snapshot, whole or not at all, into a database that has no tables."""
    if settings.EMBEDDED:
        with closing(sqlite3.connect(path)) as copy:
            connection.ensure_connection()
            copy.backup(connection.connection)
    else:
        _run_postgres_tool(
            "pg_restore", "--single-transaction", "--no-owner", "--no-privileges", str(path)
        )


def _run_postgres_tool(tool: str, *arguments: str) -> None:
    # In the environment, where other users of the machine cannot read the password.
    database = connection.settings_dict
    login = {f"PG{key}": database.get(key) for key in ("HOST", "PORT", "USER", "PASSWORD")}
    login |= {f"PG{key.upper()}": value for key, value in database["OPTIONS"].items()}
    try:
        subprocess.run(
            [tool, "--no-password", f"--dbname={database['NAME']}", *arguments],
            env=os.environ | {name: str(value) for name, value in login.items() if value},
            capture_output=True,
            text=True,
            check=True,
        )
    except FileNotFoundError:
        raise CommandError(f"{tool} is missing. Install PostgreSQL's client programs.") from None
    except subprocess.CalledProcessError as error:
        raise CommandError(" ".join(error.stderr.split())) from None
