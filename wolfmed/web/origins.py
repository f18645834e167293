from typing import Any
from urllib.parse import urlsplit

from channels.security.websocket import WebsocketDenier
from django.conf import settings

from wolfmed.web.body_limit import Application


def same_origin_only(application: Application) -> Application:
    """Refuses sockets from other origins. Allowed hosts alone would let in any port's page."""

    async def checked(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        origin = headers.get(b"origin", "")
        is_own = urlsplit(origin).netloc == headers.get(b"host")
        is_trusted = is_own or origin in settings.CSRF_TRUSTED_ORIGINS
        await (application if is_trusted else WebsocketDenier.as_asgi())(scope, receive, send)

    return checked
