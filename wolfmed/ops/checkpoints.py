"""Lets long computations notice a deadline or a stop, wherever they were called from.

Loops call `checkpoint`, which costs next to nothing and does nothing outside `interruptible`.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

_check: ContextVar[Callable[[], None]] = ContextVar("check", default=lambda: None)


class _DeadlinePassed(BaseException):
    """No handler on the way may take this for the failure of one document or one tool."""


@contextmanager
def interruptible(
    seconds: float,
    late: Callable[[], Exception],
    raise_if_stopped: Callable[[], None] = lambda: None,
) -> Iterator[None]:
    """Ends the block at its first checkpoint after a stop or, raising `late()`, after `seconds`."""
    deadline = time.monotonic() + seconds

    def check() -> None:
        raise_if_stopped()
        if time.monotonic() >= deadline:
            raise _DeadlinePassed

    token = _check.set(check)
    try:
        yield
    except _DeadlinePassed:
        raise late() from None
    finally:
        _check.reset(token)


def checkpoint() -> None:
    """Raises if this thread's work was stopped or is past its deadline."""
    _check.get()()


def with_checkpoints(items: Iterable[Item]) -> Iterator[Item]:
    """Yields the items, with a checkpoint before each."""
    check = _check.get()
    for item in items:
        check()
        yield item
