"""The running server, and real Chromium against it.

Playwright keeps an event loop running in its thread, where Django refuses queries. Browser tests
therefore reach data through the pages or `server.manage`, and the browser closes after each module.
"""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import PATIENCE_MS, SCREENS, launch, sign_up
from tests.support.server import Server
from tests.support.standin import GeminiStandIn


@pytest.fixture(scope="session")
def server():
    """With no key."""
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def _model_server():
    with GeminiStandIn() as model, Server(**model.environment) as running:
        running.model = model
        yield running


@pytest.fixture
def model_server(_model_server):
    """With the stand-in, which is at `.model`."""
    _model_server.model.reset()
    return _model_server


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser):
    """`visit(server, "phone")` gives the page of a new student, whose e-mail is at `.email`.

    The test fails if any page throws or breaks the content security policy.
    """
    contexts, faults = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(server, screen="desktop", *, locale="en-US", signed_up=True, **options):
        context = browser.new_context(
            base_url=server.url, locale=locale, **SCREENS[screen], **options
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_violation)
        if signed_up:
            page.email = sign_up(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
