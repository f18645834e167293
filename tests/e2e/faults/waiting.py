import time

import pytest

PATIENCE_SECONDS = 120


def until(condition):
    """The first true value that it gives."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        if time.monotonic() > deadline:
            pytest.fail("The awaited state never came.")
        time.sleep(0.05)
    return value
