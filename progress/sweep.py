"""Picks up whatever the broker or a dead worker dropped, and prunes old events."""

import logging
import threading
import time
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from progress import jobs
from progress.models import Event, Job

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
KEEP_EVENTS = timedelta(minutes=5)


def sweep() -> None:
    now = timezone.now()
    silent = Job.objects.filter(
        status__in=Job.ACTIVE,
        heartbeat_at__lt=now - timedelta(seconds=settings.WOLFMED_JOB_STALE_SECONDS),
    )
    for job in silent.order_by("created_at"):
        still_silent = silent.filter(pk=job.pk)
        if job.attempts >= MAX_ATTEMPTS:
            with translation.override(job.language):
                cause = _("The work was interrupted several times and was given up. Try again.")
            jobs.end(still_silent, Job.Status.FAILED, cause)
        elif still_silent.update(status=Job.Status.QUEUED, heartbeat_at=now):
            jobs.enqueue(job)
    Event.objects.filter(job__ended_at__lt=now - KEEP_EVENTS).delete()


def sweep_for_ever() -> None:
    while True:
        try:
            sweep()
        except Exception:
            logger.exception("A sweep failed")
        finally:
            connection.close()
        time.sleep(settings.WOLFMED_SWEEP_MS / 1000)


def sweep_in_background() -> None:
    threading.Thread(target=sweep_for_ever, name="sweep", daemon=True).start()
