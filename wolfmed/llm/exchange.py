"""One request, made on a thread of its own so that the caller can stop waiting at any moment."""

import queue
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from typing import Generic, TypeVar

POLL_SECONDS = 0.2

T = TypeVar("T")


class Abandoned(Exception):
    """Nobody waits for the rest of this reply."""


class ReplyChannel:
    """Carries a reply's text and token counts from the provider while it arrives."""

    def __init__(self, *, streams: bool) -> None:
        self.streams = streams
        self.input_tokens = 0
        self.output_tokens = 0
        self.abandoned = False
        self.has_streamed = False
        self.chunks: queue.SimpleQueue[str | None] = queue.SimpleQueue()

    def emit(self, text: str) -> None:
        """Passes text on, or raises to close an abandoned stream. Call it for every event."""
        if self.abandoned:
            raise Abandoned
        if text and self.streams:
            self.has_streamed = True
            self.chunks.put(text)


class Exchange(Generic[T]):
    def __init__(self, send: Callable[[ReplyChannel], T], *, streams: bool) -> None:
        self.channel = ReplyChannel(streams=streams)
        self.outcome: Future[T] = Future()
        threading.Thread(target=self._run, args=(send,), name="model-request", daemon=True).start()

    def _run(self, send: Callable[[ReplyChannel], T]) -> None:
        try:
            self.outcome.set_result(send(self.channel))
        except BaseException as error:
            self.outcome.set_exception(error)
        self.channel.chunks.put(None)

    def chunks(self) -> Iterator[str]:
        """Yields the streamed text until the reply ends, and "" for each silent moment."""
        waiting = self.channel.chunks
        arrived: list[str | None] = []
        while None not in arrived:
            arrived = []
            with suppress(queue.Empty):
                arrived.append(waiting.get(timeout=POLL_SECONDS))
                # A reader that has fallen behind catches up in one step.
                while True:
                    arrived.append(waiting.get_nowait())
            if arrived != [None]:
                yield "".join(filter(None, arrived))
