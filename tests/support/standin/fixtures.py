"""A pytest plugin: each fixture gives a fresh stand-in and points the settings at it."""

import pytest

from tests.support.standin import CompatibleStandIn, GeminiStandIn


def in_use(standin, settings):
    for name, value in standin.settings.items():
        setattr(settings, name, value)
    yield standin
    crashes = standin.crashes
    standin.reset()
    if crashes:
        raise crashes[0]


@pytest.fixture(scope="session")
def gemini_server():
    with GeminiStandIn() as standin:
        yield standin


@pytest.fixture
def gemini(gemini_server, settings):
    gemini_server.reset()
    yield from in_use(gemini_server, settings)


@pytest.fixture(scope="session")
def local_model_server():
    with CompatibleStandIn() as standin:
        yield standin


@pytest.fixture
def local_model(local_model_server, settings):
    local_model_server.reset()
    yield from in_use(local_model_server, settings)
