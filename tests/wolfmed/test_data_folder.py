import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from wolfmed.settings.data_folder import prepare_data_folder


@pytest.fixture
def folder(tmp_path):
    """Gives a folder that was made beforehand, under the usual mask."""
    before = os.umask(0o022)
    (tmp_path / "data").mkdir()
    yield tmp_path / "data"
    os.umask(before)


def use(folder):
    """Writes as SQLite and Django do, and returns the open database."""
    for name in ("files/materials/1", "mail/reset.log"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("secret")
    database = sqlite3.connect(folder / "wolfmed.sqlite3")
    database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE t (x)")
    return closing(database)


def readable_by_others(path):
    if not path.stat().st_mode & 0o077:
        return set()
    return set().union(*map(readable_by_others, path.iterdir())) if path.is_dir() else {path.name}


def test_an_empty_folder_is_closed(folder):
    prepare_data_folder(folder, has_database=True)
    assert folder.stat().st_mode & 0o777 == 0o700


def test_a_folder_with_other_things_keeps_its_mode_and_hides_the_data(folder):
    (folder / "index.html").touch()
    prepare_data_folder(folder, has_database=True)
    with use(folder):
        assert readable_by_others(folder) == {"index.html"}


@pytest.mark.parametrize("others", [set(), {"index.html"}])
def test_data_that_was_written_open_is_closed(folder, others):
    for name in others:
        (folder / name).touch()
    with use(folder):
        assert {"wolfmed.sqlite3-wal", "reset.log", "1"} < readable_by_others(folder)
        prepare_data_folder(folder, has_database=True)
        assert readable_by_others(folder) == others


def test_data_that_cannot_be_closed_stops_the_start(folder, monkeypatch):
    def refuse(path, mode):
        raise PermissionError

    monkeypatch.setattr(Path, "chmod", refuse)
    with use(folder), pytest.raises(ImproperlyConfigured, match="Every user of this machine"):
        prepare_data_folder(folder, has_database=True)
