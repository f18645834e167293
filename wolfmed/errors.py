"""Failures that are a student's business. Their text is translated and safe to show."""

import errno

from django.utils.translation import gettext as _


class UserError(Exception):
    """Says what went wrong and what to do about it."""

    status = 400


class LimitExceeded(UserError):
    status = 413


class TooManyRequests(UserError):
    status = 429


class NotFound(UserError):
    """The thing is missing or is someone else's. The student cannot tell which."""

    status = 404

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("This does not exist, or you have no access to it."))


class NotAllowed(UserError):
    """The student may see the thing, but not do this to it."""

    status = 403


class Unavailable(UserError):
    status = 503

    def __init__(self) -> None:
        super().__init__(_("Wolfmed is unavailable for a moment. Try again in a minute."))


class TookTooLong(UserError):
    status = 504

    def __init__(self) -> None:
        super().__init__(_("The work did not finish in time. Try again, or ask for less at once."))


class DiskFull(UserError):
    status = 507

    def __init__(self) -> None:
        super().__init__(
            _("The server's disk is full. Delete some files or tell the administrator.")
        )


def is_full_disk(error: BaseException | None) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
