"""Starts real Chromium and signs students up in it. The fixtures are in tests/e2e/conftest.py."""

import uuid

from tests.support.needs import program

PASSWORD = "tętnica-płucna-7"
SCREENS = {
    "desktop": {"viewport": {"width": 1440, "height": 900}},
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
}
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PATIENCE_MS = 30_000


def launch(playwright):
    executable = program("chromium", "chromium-browser", "google-chrome")
    return playwright.chromium.launch(executable_path=executable, args=QUIET_CHROMIUM)


def sign_up(page):
    """Make a new student, leave the page in their room and give their e-mail."""
    email = f"student-{uuid.uuid4().hex[:8]}@example.com"
    page.goto("/accounts/signup/")
    page.fill("[name=email]", email)
    page.fill("[name=password1]", PASSWORD)
    page.press("[name=password1]", "Enter")
    page.wait_for_url("**/rooms/*/")
    return email
