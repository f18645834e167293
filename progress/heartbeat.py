import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import Error as DatabaseFailure
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from progress.models import Job
from wolfmed.database import poll

logger = logging.getLogger(__name__)

BEATS_BEFORE_STALE = 4


@contextmanager
def heartbeat(claim: QuerySet[Job]) -> Iterator[None]:
    """Shows the sweep that the claim's worker lives, even while the work waits on something."""
    ended = threading.Event()

    def beat() -> None:
        while not ended.wait(settings.WOLFMED_JOB_STALE_SECONDS / BEATS_BEFORE_STALE):
            try:
                poll(lambda: claim.update(heartbeat_at=timezone.now()))
            except DatabaseFailure as error:
                logger.warning("A heartbeat failed: %s", type(error).__name__)
            finally:
                connection.close()

    threading.Thread(target=beat, name="heartbeat", daemon=True).start()
    try:
        yield
    finally:
        ended.set()
