"""The ASGI application at /mcp. It keeps no session, so each request proves its token again."""

from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext as _

from wolfmed.accounts.tokens import user_for_header
from wolfmed.web.api import json_error, sign_in_required_response
from wolfmed.web.origins import is_own_origin

_user_for_header = database_sync_to_async(user_for_header, thread_sensitive=False)


async def mcp_endpoint(scope: dict[str, Any], receive: Any, send: Any) -> None:
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    if "origin" in headers and not is_own_origin(headers["origin"], headers.get("host", "")):
        await _refuse(send, json_error(_("Pages of other sites cannot use this address."), 403))
        return
    user = await _user_for_header(headers.get("authorization", ""))
    if user is None:
        await _refuse(send, sign_in_required_response())
        return

    # Imported on first use: the SDK would add much to every server's start-up time and memory.
    from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

    from rag.mcp.server import server_for

    origin = f"{scope['scheme']}://{headers.get('host', '')}"
    manager = StreamableHTTPSessionManager(
        server_for(user, origin),
        json_response=True,
        stateless=True,
        max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
    )
    async with manager.run():
        await manager.handle_request(scope, receive, send)


async def _refuse(send: Any, refusal: HttpResponse) -> None:
    headers = [(name.encode(), value.encode()) for name, value in refusal.items()]
    await send({"type": "http.response.start", "status": refusal.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": refusal.content})
