"""A consistent copy of a database that may be in use, and the way back."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from wolfmed.ops.backup.conversion import copy_to_postgres

SQLITE, POSTGRES = "database.sqlite3", "database.pgdump"


def snapshot_name() -> str:
    return SQLITE if settings.EMBEDDED else POSTGRES


def take_snapshot(path: Path) -> None:
    if settings.EMBEDDED:
        with closing(sqlite3.connect(path)) as copy:
            connection.ensure_connection()
            connection.connection.backup(copy)
    else:
        run_postgres_tool("pg_dump", _database(), "--format=custom", f"--file={path}")


def load_snapshot(path: Path) -> None:
    """Loads a snapshot, whole or not at all, into a database that has no tables."""
    if settings.EMBEDDED:
        with closing(sqlite3.connect(path)) as copy:
            connection.ensure_connection()
            copy.backup(connection.connection)
    elif path.name == SQLITE:
        copy_to_postgres(path)
    else:
        options = ["--single-transaction", "--no-owner", "--no-privileges"]
        run_postgres_tool("pg_restore", _database(), *options, str(path))


def _database() -> str:
    return f"--dbname={connection.settings_dict['NAME']}"


def run_postgres_tool(tool: str, *arguments: str) -> str:
    """Runs one of PostgreSQL's client programs, and returns its output."""
    # In the environment, where other users of the machine cannot read the password.
    database = connection.settings_dict
    login = {f"PG{key}": database.get(key) for key in ("HOST", "PORT", "USER", "PASSWORD")}
    login |= {f"PG{key.upper()}": value for key, value in database["OPTIONS"].items()}
    try:
        return subprocess.run(
            [tool, "--no-password", *arguments],
            env=os.environ | {name: str(value) for name, value in login.items() if value},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=True,
        ).stdout
    except FileNotFoundError:
        raise CommandError(f"{tool} is missing. Install PostgreSQL's client programs.") from None
    except subprocess.CalledProcessError as error:
        raise CommandError(" ".join(error.stderr.split())) from None
