"""A tool's progress, for commands."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm

from tools.base import ToolReporter


class _BarReporter:
    def __init__(self, bar: "tqdm[Any]") -> None:
        self._bar = bar

    def advance(self, done: int, total: int) -> None:
        self._bar.n, self._bar.total = done, total
        self._bar.refresh()

    def log(self, message: str, *, technical: bool = False) -> None:
        if not technical:
            self._bar.write(message, file=sys.stderr)

    def check(self) -> None:
        """Does nothing, as a command is stopped by its signal."""


@contextmanager
def terminal_reporter(label: str) -> Iterator[ToolReporter]:
    """Draws a bar on standard error, if that is a terminal."""
    layout = "{desc} |{bar:24}| {n}/{total}"
    with tqdm(
        total=1, desc=label, file=sys.stderr, disable=None, leave=False, bar_format=layout
    ) as bar:
        yield _BarReporter(bar)
