"""Celery workers inside the web process, for the deployment that has no services."""

import threading

from celery.worker import WorkController

from wolfmed.celery import app

THREADS_BY_QUEUE = {"runs": 32, "imports": 2}


def start_workers() -> None:
    for queue, threads in THREADS_BY_QUEUE.items():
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
