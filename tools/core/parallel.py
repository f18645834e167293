"""Runs a tool's requests side by side."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import connections
from django.utils import translation

from wolfmed.db.connections import lend_connection
from wolfmed.llm.errors import BadReply, ModelError, ModelRefused, RequestTooLarge

_WORKERS = 4

Work = TypeVar("Work")
Done = TypeVar("Done")


def is_service_failure(error: ModelError) -> bool:
    """Tells whether the failure lies with the service, not with what one request held."""
    return not isinstance(error, BadReply | ModelRefused | RequestTooLarge)


def run_in_parallel(
    do: Callable[[Work], Done], works: Sequence[Work]
) -> Iterator[Done | ModelError]:
    """Does the works in threads and yields their results in order, so that a run can be repeated.

    A failed request yields its error and spoils no other's result.
    """
    language = translation.get_language()
    fatal: list[ModelError] = []

    def attempt(work: Work) -> Done | ModelError:
        if fatal:
            return fatal[0]
        try:
            with translation.override(language):
                return do(work)
        except ModelError as error:
            if is_service_failure(error):
                fatal.append(error)
            return error
        finally:
            connections.close_all()

    with ThreadPoolExecutor(_WORKERS, thread_name_prefix="tool") as pool:
        # The requests need connections too, so this thread must not wait for them holding one.
        lend_connection()
        for result in pool.map(attempt, works):
            try:
                yield result
            finally:
                lend_connection()
