"""Lets a job sit out a restart of the database."""

import time
from collections.abc import Callable
from typing import TypeVar

from django.db import InterfaceError, OperationalError, connection

DATABASE_LOST = (InterfaceError, OperationalError)
MAX_WAIT_SECONDS = 120
SECONDS_BETWEEN_TRIES = 0.25

T = TypeVar("T")


def retry_on_outage(query: Callable[[], T]) -> T:
    """Repeats the query, which must be safe to repeat, until the database answers."""
    deadline = time.monotonic() + MAX_WAIT_SECONDS
    while True:
        try:
            return query()
        except DATABASE_LOST:
            if connection.in_atomic_block or time.monotonic() > deadline:
                raise
        connection.close()
        time.sleep(SECONDS_BETWEEN_TRIES)
