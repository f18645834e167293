from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from wolfmed.accounts.models import User


class StudentRequest(HttpRequest):
    """A request as the middleware hands it to a view that needs sign-in."""

    user: User
    htmx: HtmxDetails
