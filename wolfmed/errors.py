"""Failures that are a student's business. Their text is translated and safe to show."""

from django.utils.translation import gettext as _


class UserError(Exception):
    """Says what went wrong and what to do about it."""

    status = 400


class LimitExceeded(UserError):
    status = 413


class TooManyRequests(UserError):
    status = 429


class NotFound(UserError):
    """For what is missing and what is someone else's alike, so that neither can be told."""

    status = 404

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("This does not exist, or you have no access to it."))


class NotAllowed(UserError):
    """The student may see the thing, but not do this to it."""

    status = 403
