"""Hands events to the channel layer without making the worker wait for it."""

import asyncio
import logging
import threading
from collections.abc import Sequence
from functools import cache
from uuid import UUID

from channels.layers import get_channel_layer
from django.conf import settings

logger = logging.getLogger(__name__)

_server_loop: asyncio.AbstractEventLoop | None = None


def group_of(job_id: UUID) -> str:
    return f"job.{job_id.hex}"


def remember_server_loop() -> None:
    """Makes pushes run on this event loop, as the in-memory layer is not thread-safe."""
    global _server_loop
    _server_loop = asyncio.get_running_loop()


@cache
def _own_loop() -> asyncio.AbstractEventLoop:
    # One loop for the life of the process keeps one Redis connection instead of one a push.
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="push", daemon=True).start()
    return loop


async def _send(job_id: UUID, events: Sequence[object]) -> None:
    try:
        await get_channel_layer().group_send(group_of(job_id), {"type": "events", "events": events})
    except Exception as error:
        logger.info("A push failed; listeners will read the row: %s", type(error).__name__)


def push(job_id: UUID, events: Sequence[object]) -> None:
    loop = _server_loop if settings.EMBEDDED else _own_loop()
    if loop is not None and loop.is_running():
        asyncio.run_coroutine_threadsafe(_send(job_id, events), loop)
