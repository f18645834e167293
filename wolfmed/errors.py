"""Failures that are a student's business. Their text is translated and safe to show."""


class UserError(Exception):
    """Says what went wrong and what to do about it."""

    status = 400


class LimitExceeded(UserError):
    status = 413


class TooManyRequests(UserError):
    status = 429
