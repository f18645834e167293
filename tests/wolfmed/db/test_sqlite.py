"""The embedded deployment's database backend, on a file of its own."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError
from django.db.utils import ConnectionHandler

from wolfmed.db.sqlite import base


@pytest.fixture
def databases(tmp_path, django_db_blocker, monkeypatch):
    monkeypatch.setattr(base, "_spare", type(base._spare)())
    # SQLite itself does not wait at all, so only the queue can keep writers apart.
    options = {"timeout": 30, "init_command": "PRAGMA journal_mode=WAL; PRAGMA busy_timeout=0"}
    settings = {"ENGINE": "wolfmed.db.sqlite", "NAME": tmp_path / "db", "OPTIONS": options}
    handler = ConnectionHandler({"default": settings})
    with django_db_blocker.unblock():
        run(handler["default"], "CREATE TABLE doses (mg INTEGER PRIMARY KEY)")
        yield handler
        handler.close_all()


def run(connection, sql):
    with connection.cursor() as cursor:
        return cursor.execute(sql).fetchall()


def test_writers_take_turns_whichever_way_a_turn_ends(databases):
    def write(number):
        connection = databases["default"]
        run(connection, f"INSERT INTO doses VALUES ({number})")
        with pytest.raises(IntegrityError):
            run(connection, f"INSERT INTO doses VALUES ({number})")
        for end in (connection.commit, connection.rollback, connection.close):
            run(connection, "BEGIN IMMEDIATE")
            run(connection, f"UPDATE doses SET mg = mg + 1000 WHERE mg % 1000 = {number}")
            end()

    with ThreadPoolExecutor(20) as pool:
        list(pool.map(write, range(60)))
    assert run(databases["default"], "SELECT mg FROM doses") == [(1000 + n,) for n in range(60)]


def test_a_connection_is_reused_unless_it_was_left_in_a_transaction(databases):
    connection = databases["default"]
    connection.settings_dict["OPTIONS"]["spare"] = 1
    first = connection.connection
    connection.close()
    run(connection, "BEGIN IMMEDIATE")
    assert connection.connection is first
    run(connection, "INSERT INTO doses VALUES (7)")
    connection.close()
    assert run(connection, "SELECT mg FROM doses") == []
