"""How work tells its job's listeners what it is doing, and learns that it should stop."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction

from progress.claims import Claim
from progress.events import NumberedEvent, store
from progress.models import Event, Job
from progress.patience import patiently
from wolfmed.database import lend_connection

Listener = Callable[[NumberedEvent], None]


class JobStopped(BaseException):
    """The job was stopped or taken over. No `except Exception` on the way may swallow this."""


class Reporter:
    """Safe to share between threads. Every method raises JobStopped once the claim is lost."""

    def __init__(self, job: Job, listener: Listener | None = None) -> None:
        self.claim = Claim(job)
        self._job = job
        self._listener = listener
        self._lock = threading.RLock()
        self._stage = "idle"
        self._message = ""

    def progress(self, stage: str, percent: int, message: str, **data: Any) -> None:
        """Move the bar, which never goes back; only the job's end takes it to 100."""
        with self._turn():
            self._stage, self._message = stage, message
            self._job.percent = min(max(self._job.percent, percent), 99)
            self.update(**data)

    def update(self, **data: Any) -> None:
        """Send more data, such as streamed text, within the current stage."""
        with self._turn():
            state = {"stage": self._stage, "progress": self._job.percent, "message": self._message}
            self._emit(Event.Type.PROGRESS, state | data)

    def log(self, message: str, *, technical: bool = False, **data: Any) -> None:
        audience = "technical" if technical else "user"
        self._emit(Event.Type.LOG, {"message": message, "audience": audience, **data})

    def check(self) -> None:
        """Cheap enough to call in a loop."""
        if self.claim.looks_lost and not patiently(self.claim.job.exists):
            raise JobStopped
        lend_connection()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        # In the other order, threads that wait for the lock could hold the whole pool.
        connection.ensure_connection()
        with self._lock:
            yield

    def _emit(self, event_type: Event.Type, data: dict[str, Any]) -> None:
        with self._turn():
            event = NumberedEvent(id=self._job.last_event + 1, type=event_type.value, data=data)
            with transaction.atomic():
                if not self.claim.job.update(last_event=event["id"], percent=self._job.percent):
                    raise JobStopped
                store(self._job.pk, event)
            self._job.last_event = event["id"]
            if self._listener:
                self._listener(event)
