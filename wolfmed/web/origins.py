from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from wolfmed.web.body_limit import Application


def is_own_origin(origin: str, host: str) -> bool:
    """Tells whether a request comes from a page of this site."""
    # The host must be known too: anyone can point their own domain at this server.
    is_known = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    is_same = origin in (f"http://{host}", f"https://{host}")
    return (is_known and is_same) or origin in settings.CSRF_TRUSTED_ORIGINS


def same_origin_only(application: Application) -> Application:
    """Refuses sockets from other origins. Allowed hosts alone would let in any port's page."""

    async def checked(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        is_trusted = is_own_origin(headers.get(b"origin", ""), headers.get(b"host", ""))
        await (application if is_trusted else WebsocketDenier.as_asgi())(scope, receive, send)

    return checked
