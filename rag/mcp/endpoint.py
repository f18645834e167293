"""The ASGI application at /mcp. It keeps no session, so each request proves its token again."""

from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings

from wolfmed.accounts.tokens import user_for_header
from wolfmed.web.api import sign_in_required_response

_user_for_header = database_sync_to_async(user_for_header, thread_sensitive=False)


async def mcp_endpoint(scope: dict[str, Any], receive: Any, send: Any) -> None:
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    user = await _user_for_header(headers.get("authorization", ""))
    if user is None:
        refusal = sign_in_required_response()
        sent = [(name.encode(), value.encode()) for name, value in refusal.items()]
        await send({"type": "http.response.start", "status": 401, "headers": sent})
        await send({"type": "http.response.body", "body": refusal.content})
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
