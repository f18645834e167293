"""Picks up whatever the broker or a dead worker dropped, and prunes old events."""

import logging
import threading
import time
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from progress import jobs
from progress.kinds import KINDS
from progress.models import Event, Job
from wolfmed.db.retries import DATABASE_LOST
from wolfmed.scratch import sweep_scratch

logger = logging.getLogger(__name__)

KEEP_EVENTS = timedelta(minutes=5)


def sweep() -> None:
    now = timezone.now()
    silent = Job.objects.filter(
        status__in=Job.ACTIVE,
        heartbeat_at__lt=now - timedelta(seconds=settings.WOLFMED_JOB_STALE_SECONDS),
    )
    for job_id in silent.order_by("created_at").values_list("pk", flat=True):
        jobs.requeue(silent.filter(pk=job_id))
    Event.objects.filter(job__ended_at__lt=now - KEEP_EVENTS).delete()


def sweep_for_ever() -> None:
    was_cut_off = False
    while True:
        try:
            sweep_scratch()
            if was_cut_off:
                # No worker could show life while the database was away.
                Job.objects.filter(status=Job.Status.RUNNING).update(heartbeat_at=timezone.now())
                was_cut_off = False
            sweep()
            for kind in KINDS.values():
                if kind.find_work:
                    kind.find_work()
        except DATABASE_LOST as error:
            if not was_cut_off:
                logger.warning("The sweep cannot reach the database: %s", type(error).__name__)
            was_cut_off = True
        except Exception:
            logger.exception("A sweep failed")
        finally:
            connection.close()
        time.sleep(settings.WOLFMED_SWEEP_MS / 1000)


def sweep_in_background() -> None:
    threading.Thread(target=sweep_for_ever, name="sweep", daemon=True).start()
