import pytest

pytest_plugins = ["tests.support.browser", "tests.support.people", "tests.support.standin.fixtures"]


@pytest.fixture(autouse=True)
def _fresh_cache():
    from django.core.cache import cache

    cache.clear()
