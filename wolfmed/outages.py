"""What a student is told when a request fails for want of disk space or of a service."""

import io
import sys
from typing import IO, Any

from django.core.handlers.asgi import ASGIHandler
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.views import defaults

from wolfmed.errors import DiskFull, Unavailable, is_full_disk
from wolfmed.middleware import error_response


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's last resort, which also gets what middleware raised."""
    # Imported late: the embedded deployment has no other use for it.
    from redis import RedisError

    error = sys.exception()
    if isinstance(error, DiskFull) or is_full_disk(error):
        return error_response(request, DiskFull(), with_context=False)
    if isinstance(error, InterfaceError | OperationalError | RedisError):
        return error_response(request, Unavailable(), with_context=False)
    return defaults.server_error(request)


class _BodyThatDidNotFit(io.BytesIO):
    def read(self, size: int | None = -1) -> bytes:
        raise DiskFull


class Pages(ASGIHandler):
    """Django puts a large body on disk before any middleware runs, and so could not say why."""

    async def read_body(self, receive: Any) -> IO[bytes]:  # type: ignore[override]
        has_more = True

        async def receive_part() -> Any:
            nonlocal has_more
            message = await receive()
            has_more = message.get("more_body", False)
            return message

        try:
            return await super().read_body(receive_part)
        except OSError as error:
            if not is_full_disk(error):
                raise
        # A browser hears no answer until it has sent everything.
        while has_more:
            await receive_part()
        return _BodyThatDidNotFit()
