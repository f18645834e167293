"""Stops taking a body that is too large. Django would first write all of it to disk."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from wolfmed.errors import LimitExceeded

Application = Callable[[Any, Any, Any], Awaitable[None]]
MEGABYTE = 1024 * 1024
_TOO_LARGE = "wolfmed.body_too_large"


def _max_bytes(content_type: str) -> int:
    if content_type.lower().startswith("multipart/"):
        # With room for the form around the file.
        return (settings.WOLFMED_MAX_FILE_MB + 1) * MEGABYTE
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE


def limit_body(application: Application) -> Application:
    """Wraps the application to cut an oversized body short and mark its request for refusal."""

    async def limited(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        left = _max_bytes(headers.get(b"content-type", b"").decode("latin-1"))
        is_announced_too_large = int(headers.get(b"content-length", 0)) > left

        async def receive_within_limit() -> Any:
            nonlocal left
            if _TOO_LARGE in scope:
                # Django listens for a disconnect until it has answered, and then cancels this.
                await asyncio.Future()
            if not is_announced_too_large:
                message = await receive()
                left -= len(message.get("body", b""))
                if left >= 0:
                    return message
            scope[_TOO_LARGE] = True
            return {"type": "http.request"}

        await application(scope, receive_within_limit, send)

    return limited


def body_refusal(request: HttpRequest) -> LimitExceeded | None:
    if _TOO_LARGE not in getattr(request, "scope", ()):
        return None
    if (request.content_type or "").startswith("multipart/"):
        message = _("One upload can have at most %(limit)s MB. Send fewer or smaller files.")
        return LimitExceeded(message % {"limit": settings.WOLFMED_MAX_FILE_MB})
    message = _(
        "This is too much text. A note can have at most %(note)s KB, "
        "and a prompt %(prompt)s characters."
    )
    limits = {"note": settings.WOLFMED_MAX_NOTE_KB, "prompt": settings.WOLFMED_MAX_PROMPT_CHARS}
    return LimitExceeded(message % limits)
