"""Celery workers inside the web process, for the deployment that has no services."""

import threading

from celery.worker import WorkController
from django.conf import settings

from wolfmed.celery import app


def start_workers() -> None:
    for queue, threads in settings.WOLFMED_THREADS.items():
        ready = threading.Event()
        worker = WorkController(
            app=app,
            hostname=f"{queue}@embedded",
            queues=[queue],
            pool_cls="threads",
            concurrency=threads,
            # With a limit, the in-memory transport waits seconds to notice a free thread.
            prefetch_multiplier=0,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
            ready_callback=lambda consumer, ready=ready: ready.set(),
        )
        threading.Thread(target=worker.start, name=f"worker-{queue}", daemon=True).start()
        # Workers share the app's selection of queues, so each must read it before the next is made.
        ready.wait()
