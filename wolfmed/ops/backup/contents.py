"""Reads from a snapshot which stored files its rows need."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from django.apps import apps
from django.db.models import FileField

from wolfmed.ops.backup.snapshots import SQLITE, run_postgres_tool

_COPY = re.compile(r"^COPY \S+ \((.*?)\) FROM stdin;\n(.*?)^\\\.$", re.M | re.S)


def files_needed_by(snapshot: Path) -> set[str]:
    """Returns the name in every file column. An older snapshot may lack a table or a column."""
    read = _sqlite_rows if snapshot.name == SQLITE else _dumped_rows
    names = set()
    for model in apps.get_models():
        columns = [field.column for field in model._meta.fields if isinstance(field, FileField)]
        for row in read(snapshot, model._meta.db_table) if columns else ():
            names |= {row.get(str(column), "") for column in columns}
    return {name for name in names if name}


def _sqlite_rows(snapshot: Path, table: str) -> Iterator[dict[str, str]]:
    with closing(sqlite3.connect(snapshot)) as database:
        database.row_factory = sqlite3.Row
        if database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone():
            yield from map(dict, database.execute(f'SELECT * FROM "{table}"'))


def _dumped_rows(snapshot: Path, table: str) -> Iterator[dict[str, str]]:
    # Wolfmed makes the stored names itself, so none holds a character that the dump escapes.
    text = run_postgres_tool("pg_restore", "--data-only", f"--table={table}", "-f-", str(snapshot))
    for header, rows in _COPY.findall(text):
        columns = header.replace('"', "").split(", ")
        for row in rows.split("\n")[:-1]:
            yield dict(zip(columns, row.split("\t"), strict=True))
