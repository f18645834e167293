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


def dooms_the_rest(error: ModelError) -> bool:
    """Whether the failure lies with the service, not with what one request held."""
    return not isinstance(error, BadReply | ModelRefused | RequestTooLarge)


def in_parallel(do: Callable[[Work], Done], works: Sequence[Work]) -> Iterator[Done | ModelError]:
    """Results in the order given, so that a repeated run goes the same way.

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
            if dooms_the_rest(error):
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
