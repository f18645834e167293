"""Sending requests on behalf of one run: pacing, bounded retries, the deadline and the count."""

import copy
import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from django.conf import settings

from wolfmed.accounts.allowances import RequestKind, count_request, current_payer
from wolfmed.llm.errors import ModelError, OutOfTime, RateLimited
from wolfmed.llm.exchange import POLL_SECONDS, Exchange, ReplyChannel
from wolfmed.llm.messages import Usage

MAX_ATTEMPTS = 4
MAX_WAIT_SECONDS = 120

T = TypeVar("T")


class Sender:
    """Paces, retries and counts requests from any thread, and calls back on that thread."""

    def __init__(
        self,
        *,
        deadline: float | None = None,
        check: Callable[[], None] | None = None,
        log: Callable[[str], None] | None = None,
        requests_per_minute: float | None = None,
    ) -> None:
        self.usage = Usage()
        self.log = log or (lambda line: None)
        self._payer = current_payer()
        self._deadline = deadline
        self._check = check
        self._interval = 60 / requests_per_minute if requests_per_minute else 0
        self._next_turn = 0.0
        self._lock = threading.Lock()

    def send(
        self,
        label: str,
        request: Callable[[ReplyChannel], T],
        *,
        kind: RequestKind | None = "generations",
        on_text: Callable[[str], None] | None = None,
        on_discard: Callable[[], None] | None = None,
    ) -> T:
        """Makes the request, entering each attempt in the ledger. A free one has no `kind`."""
        failures: Counter[type[ModelError]] = Counter()
        while True:
            self.wait(self._reserve_turn())
            if kind:
                count_request(self._payer, kind)
            exchange = self._attempt(label, request, on_text)
            error = exchange.outcome.exception()
            if not isinstance(error, ModelError):
                return exchange.outcome.result()
            if exchange.channel.has_streamed and on_discard:
                on_discard()
            failures[type(error)] += 1
            pause = self._pause_before_retry(error, failures)
            if pause is None:
                raise error
            self.log(f"{label}: retrying in {pause:.1f} s")
            if isinstance(error, RateLimited):
                self._delay_other_threads(pause)
            self.wait(pause)

    def within(self, seconds: float) -> "Sender":
        """Returns a sender that is counted and stopped with this one, but gives up sooner."""
        hurried = copy.copy(self)
        if not self._passes_deadline(seconds):
            hurried._deadline = time.monotonic() + seconds
        return hurried

    def check(self) -> None:
        if self._check:
            self._check()
        if self._passes_deadline(0):
            raise OutOfTime("the deadline passed")

    def wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        self.check()
        while (left := end - time.monotonic()) > 0:
            time.sleep(min(left, POLL_SECONDS))
            self.check()

    def _attempt(
        self,
        label: str,
        request: Callable[[ReplyChannel], T],
        on_text: Callable[[str], None] | None,
    ) -> Exchange[T]:
        with self._lock:
            self.usage.requests += 1
            number = self.usage.requests
        started = time.monotonic()
        exchange = Exchange(request, streams=on_text is not None)
        channel = exchange.channel
        try:
            for chunk in exchange.chunks():
                if chunk and on_text:
                    on_text(chunk)
                if not exchange.outcome.done():
                    self.check()
        finally:
            channel.abandoned = True
            with self._lock:
                self.usage.input_tokens += channel.input_tokens
                self.usage.output_tokens += channel.output_tokens
        error = exchange.outcome.exception()
        if isinstance(error, ModelError):
            outcome = f"failed: {error.detail}"
        elif error:
            outcome = f"failed: {type(error).__name__}"
        else:
            outcome = f"{channel.input_tokens} tokens in, {channel.output_tokens} out"
        self.log(f"{label}: request {number}, {time.monotonic() - started:.1f} s, {outcome}")
        return exchange

    def _pause_before_retry(
        self, error: ModelError, failures: Counter[type[ModelError]]
    ) -> float | None:
        attempts = failures.total()
        if failures[type(error)] > error.retries or attempts >= MAX_ATTEMPTS:
            return None
        backoff: float = settings.WOLFMED_MODEL_BACKOFF_MS / 1000 * 2 ** (attempts - 1)
        pause = max(error.retry_after, backoff * random.uniform(1, 1.25))
        return None if pause > MAX_WAIT_SECONDS or self._passes_deadline(pause) else pause

    def _passes_deadline(self, seconds_from_now: float) -> bool:
        return self._deadline is not None and time.monotonic() + seconds_from_now >= self._deadline

    def _reserve_turn(self) -> float:
        """Reserves this thread's turn to send, and returns the seconds until it comes."""
        with self._lock:
            now = time.monotonic()
            turn = max(now, self._next_turn)
            self._next_turn = turn + self._interval
        return turn - now

    def _delay_other_threads(self, seconds: float) -> None:
        with self._lock:
            self._next_turn = max(self._next_turn, time.monotonic() + seconds)
