"""Celery imports this in a worker, which then loads what the first question would wait for."""

import gc
import threading
from importlib import import_module
from typing import Any

from celery.signals import worker_init

from rag.job_kinds import RUN
from wolfmed.llm.providers import get_provider


def _warm_up() -> None:
    import_module("rag.runs.pipeline")
    if provider := get_provider():
        import_module(provider.chat_module)
    # Modules live for ever. Unfrozen, they would be walked by every full collection.
    gc.freeze()


@worker_init.connect
def warm_up_in_background(sender: Any, **details: Any) -> None:
    if RUN.queue in sender.app.amqp.queues.consume_from:
        threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()
