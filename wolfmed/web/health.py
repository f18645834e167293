"""/healthz says that the process is alive; /readyz, that it can reach its services."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin

logger = logging.getLogger(__name__)


def _ask_database() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")


def ask_redis() -> None:
    cache.get("ready")


def _probe(name: str, ask: Callable[[], None]) -> str:
    try:
        ask()
    except Exception as error:
        logger.warning("Not ready: %s gave %s", name, type(error).__name__)
        return "down"
    return "ok"


class HealthMiddleware(MiddlewareMixin):
    """Answers probes first, as later middleware would refuse a bare address and plain HTTP."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path not in ("/healthz", "/readyz"):
            return None
        states = {"web": "ok"}
        if request.path == "/readyz":
            states["database"] = _probe("database", _ask_database)
            if not settings.EMBEDDED:
                states["redis"] = _probe("redis", ask_redis)
        status = 503 if "down" in states.values() else 200
        return JsonResponse(states, status=status, headers={"Cache-Control": "no-store"})
