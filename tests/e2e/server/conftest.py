import pytest

from tests.e2e.server.served_world import ServedWorld


@pytest.fixture(scope="session")
def served(server):
    """Shared between tests, so each leaves it as it was."""
    return ServedWorld(server)
