"""Django's SQLite backend, for a process with a hundred threads.

Writers stand in a queue. SQLite's own way to wait is to sleep and try again, so the lock lies idle
while they sleep, and some never get it.

With the `spare` option that many closed connections are kept: a new one must read the schema.
"""

import queue
import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db.backends.sqlite3 import base

_turn = threading.Lock()
_spare: queue.LifoQueue[sqlite3.Connection] = queue.LifoQueue()


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._has_turn = False
        self.execute_wrappers.append(self._execute_in_turn)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if conn_params.pop("spare", None):
            with suppress(queue.Empty):
                return _spare.get_nowait()
        return super().get_new_connection(conn_params)

    def _close(self) -> None:
        is_sound = self.connection and not (self.connection.in_transaction or self.errors_occurred)
        try:
            if is_sound and _spare.qsize() < self.settings_dict["OPTIONS"].get("spare", 0):
                _spare.put(self.connection)
                # Django keeps a connection that is closed inside an atomic block.
                self.connection = None
            else:
                super()._close()  # type: ignore[misc]
        finally:
            self._give_up_turn()

    def commit(self) -> None:
        super().commit()
        self._give_up_turn()

    def rollback(self) -> None:
        super().rollback()
        self._give_up_turn()

    def _execute_in_turn(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if not self._has_turn and sql.startswith(("BEGIN", "INSERT", "UPDATE", "DELETE")):
            # The queue only saves time: SQLite's lock still guards one that gives up waiting.
            self._has_turn = _turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
        try:
            return execute(sql, *args)
        finally:
            if not self.connection.in_transaction:
                self._give_up_turn()

    def _give_up_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _turn.release()
