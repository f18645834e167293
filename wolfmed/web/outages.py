"""What a student is told when a request fails for want of disk space or of a service."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.views import defaults

from wolfmed.errors import DiskFull, Unavailable, is_full_disk
from wolfmed.web.middleware import error_response


def server_error(request: HttpRequest) -> HttpResponse:
    """Returns the page for an unhandled error, naming a full disk or an outage as such."""
    # Imported late: the embedded deployment has no other use for it.
    from redis import RedisError

    error = sys.exception()
    if isinstance(error, DiskFull) or is_full_disk(error):
        return error_response(request, DiskFull(), with_context=False)
    if isinstance(error, InterfaceError | OperationalError | RedisError):
        return error_response(request, Unavailable(), with_context=False)
    return defaults.server_error(request)
