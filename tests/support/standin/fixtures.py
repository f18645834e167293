"""A pytest plugin: each fixture gives a fresh stand-in and points the settings at it."""

import threading
from dataclasses import replace

import pytest

from tests.support.standin import CompatibleStandIn, GeminiStandIn, replies


@pytest.fixture
def ledger(db):
    """Makes a test count its model requests. One that sends from threads needs `transaction`."""


@pytest.fixture(autouse=True)
def _no_ledger_unless_asked(request, monkeypatch):
    # Most tests of requests have no database, or hold a transaction that would block a thread.
    if "ledger" not in request.fixturenames:
        monkeypatch.setattr("wolfmed.llm.sender.count_request", lambda payer, kind: None)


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


@pytest.fixture
def cut_once_shown(monkeypatch):
    """A stream that is cut only after the run has shown its text to listeners."""
    from rag.runs.draft import Draft

    shown, show = threading.Event(), Draft.show

    def show_and_tell(*arguments, **options):
        show(*arguments, **options)
        shown.set()

    monkeypatch.setattr(Draft, "show", show_and_tell)
    return replace(replies.cut_stream("Połowa odpowiedzi"), hold=shown)
