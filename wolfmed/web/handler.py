"""Django's ASGI handler, fitted to a site whose views are all synchronous."""

import io
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from wolfmed.db.connections import lend_connection
from wolfmed.errors import DiskFull, is_full_disk


class _BodyThatDidNotFit(io.BytesIO):
    def read(self, size: int | None = -1) -> bytes:
        raise DiskFull


class SiteHandler(ASGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        """Responds with one change of thread, where Django makes two for each middleware."""
        return await sync_to_async(self._respond)(request)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            # Django would hold it until a slow client has taken the whole response.
            lend_connection()

    async def read_body(self, receive: Any) -> IO[bytes]:
        """Reads the body and notes a full disk, which Django meets before any middleware."""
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
