import pytest

pytest_plugins = ["tests.support.browser", "tests.support.people", "tests.support.standin.fixtures"]


@pytest.fixture(autouse=True)
def _fresh_cache():
    from django.core.cache import cache

    cache.clear()


@pytest.fixture(scope="session")
def served(server):
    """Shared between tests, so each leaves it as it was."""
    from tests.support.served_world import ServedWorld

    return ServedWorld(server)
