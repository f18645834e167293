import logging
import resource
from contextlib import suppress

logger = logging.getLogger(__name__)

# The most that macOS grants, whatever its hard limit says.
_WANTED = 10_240
MIN_OPEN_FILES = 1024


def raise_open_file_limit() -> None:
    """Raises the limit for this process and its children, or warns if it stays too low.

    Each request and run holds a few files, and macOS starts a process with 256.
    """
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _WANTED if hard == resource.RLIM_INFINITY else min(hard, _WANTED)
    if soft == resource.RLIM_INFINITY:
        return
    if soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            soft = wanted
    if soft < MIN_OPEN_FILES:
        logger.warning(
            "Only %d files may be open, so many questions at once will fail. "
            "Raise the system's hard limit to %d or more.",
            soft,
            MIN_OPEN_FILES,
        )
