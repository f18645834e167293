"""Makes pictures small enough to keep. Only child processes may import this."""

from collections.abc import Iterator

from resources.extraction.faults import Fault
from resources.extraction.pictures import for_viewer


def shrink(folder: str, count: int, width: int) -> Iterator[bytes | None]:
    """Yields the folder's pictures, named by number, as WebP, or None for one that is damaged."""
    for number in range(count):
        try:
            yield from for_viewer(f"{folder}/{number}", False, 1, width)
        except (Fault, OSError, ValueError, SyntaxError):
            yield None
