import pytest
from django.core.cache import cache

pytest_plugins = [
    "tests.support.people",
    "tests.support.selection",
    "tests.support.standin.fixtures",
]


@pytest.fixture(autouse=True)
def _fresh_cache():
    cache.clear()
