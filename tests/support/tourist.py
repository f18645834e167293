"""A student who uses only the keyboard at a desk and only a thumb on a phone, and inspects pages.

With SCREENSHOTS naming a folder, each inspected page is saved there.
"""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from django.utils import translation
from playwright.sync_api import expect

MAX_TABS = 150
# Preloading copies style sheets inline, which the content security policy forbids.
AXE_OPTIONS = {"resultTypes": ["violations"], "preload": False}
SMALL_TARGETS = """
[...document.querySelectorAll(":is(.desk, .entrance) :is(button, .button, .nav-link, summary)")]
  .filter((target) => target.checkVisibility() && target.offsetHeight < 44)
  .map((target) => target.outerHTML.slice(0, 120))
"""


class Tourist:
    def __init__(self, page, name, language):
        self.page, self.name, self.language = page, name, language
        self.has_keyboard = page.viewport_size["width"] > 860
        self.faults, self._looks = [], 0
        self._error_pages = set()
        page.on("console", self._hear)
        page.on("dialog", lambda dialog: dialog.accept())

    def words(self, english):
        with translation.override(self.language):
            return translation.gettext(english)

    def press(self, target, key="Enter"):
        """A link or button, by its English name or as a locator."""
        if isinstance(target, str):
            name = self.words(target)
            target = self.page.get_by_role("link", name=name)
            target = target.or_(self.page.locator("main").get_by_role("button", name=name)).last
        expect(target).to_be_visible()
        if self.has_keyboard:
            self._tab_to(target)
            self.page.keyboard.press(key)
        else:
            target.tap()

    def follow(self, target):
        with self.page.expect_navigation():
            self.press(target)

    def type(self, selector, text):
        field = self.page.locator(selector)
        self._tab_to(field) if self.has_keyboard else field.tap()
        self.page.keyboard.type(text)

    def navigate(self, english, *, in_room_menu=False):
        if not self.has_keyboard:
            self.press(self.page.get_by_role("button", name=self.words("Menu"), exact=True))
        if in_room_menu:
            self.press(self.page.locator(".room-switch > summary"))
        self.follow(
            self.page.locator("#sidebar").get_by_role("link", name=self.words(english)).first
        )

    def stray(self, path, status):
        """Open an address that is meant to fail."""
        self._error_pages.add(path)
        assert self.page.goto(path).status == status
        self.look(f"error-{status}")

    def look(self, name):
        self._looks += 1
        if folder := os.environ.get("SCREENSHOTS"):
            path = Path(folder, f"{self.name}-{self._looks:02}-{name}.png")
            self.page.screenshot(path=path, animations="disabled")
        if (
            self.page.evaluate("document.documentElement.scrollWidth")
            > self.page.viewport_size["width"]
        ):
            self.faults.append(f"{name} scrolls sideways")
        if not self.has_keyboard:
            self.faults += (f"{name}: too small: {x}" for x in self.page.evaluate(SMALL_TARGETS))
        for fault in Axe().run(self.page, options=AXE_OPTIONS).response["violations"]:
            if fault["impact"] in ("serious", "critical"):
                self.faults.append(f"{name}: {fault['id']} in {fault['nodes'][0]['html'][:200]}")

    def _tab_to(self, target):
        element = target.element_handle()
        lies_ahead = "e => !!(document.activeElement.compareDocumentPosition(e) & 4)"
        key = "Tab" if element.evaluate(lies_ahead) else "Shift+Tab"
        for _ in range(MAX_TABS):
            if element.evaluate("e => e === document.activeElement"):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab never reaches {target}")

    def _hear(self, message):
        address = message.location["url"]
        if message.type == "error" and not any(map(address.endswith, self._error_pages)):
            self.faults.append(f"{message.text} at {address}")
