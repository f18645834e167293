import os
import warnings
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wolfmed.settings")
django.setup(set_prefix=False)
# WhiteNoise reads static files synchronously, which is fine for files this small.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

# These import models, so Django must be set up first.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.security.websocket import AllowedHostsOriginValidator  # noqa: E402
from django.conf import settings  # noqa: E402
from django.urls import re_path  # noqa: E402

from progress.listening.sockets import socket_routes  # noqa: E402
from progress.sweep import sweep_in_background  # noqa: E402
from rag.mcp.endpoint import mcp_endpoint  # noqa: E402
from wolfmed.ops.embedded_workers import start_workers  # noqa: E402
from wolfmed.web.body_limit import limit_body  # noqa: E402
from wolfmed.web.handler import SiteHandler  # noqa: E402
from wolfmed.web.origins import same_origin_only  # noqa: E402

if settings.EMBEDDED:
    start_workers()
    sweep_in_background()

# Channels reuses Django's `re_path`, which is typed for views only.
http_apps: dict[str, Any] = {"^mcp/?$": mcp_endpoint, "": limit_body(SiteHandler())}

application = ProtocolTypeRouter(
    {
        "http": URLRouter([re_path(pattern, app) for pattern, app in http_apps.items()]),
        "websocket": AllowedHostsOriginValidator(
            same_origin_only(AuthMiddlewareStack(URLRouter(socket_routes)))
        ),
    }
)
