import base64
import re

import pytest
from playwright.sync_api import expect

from tests.support.files import make_pdf

DOSE = "Dawka początkowa wynosi 7 mg na dobę"
BOOK = make_pdf(["Wstęp.", "\n".join([*(f"Akapit numer {n}." for n in range(14)), f"{DOSE}."])])
SCREENS = pytest.mark.parametrize("screen", ["desktop", "phone"])


def open_library(page):
    page.goto(page.url + "library/")


def choose(page, files):
    payloads = [{"name": n, "mimeType": "application/pdf", "buffer": b} for n, b in files.items()]
    page.set_input_files("[data-uploader] [name=file]", payloads)


def row(page, name):
    return page.locator(".item", has=page.locator(".list-title", has_text=name))


@SCREENS
@pytest.mark.database
def test_many_files_each_end_in_their_own_way(visit, server, screen):
    page = visit(server, screen)
    open_library(page)
    locked = make_pdf(["Tajne dawki leków."], password="hasło")
    choose(page, {"leki.pdf": BOOK, "urwany.pdf": BOOK[:300], "tajne.pdf": locked, "x.pdf": b""})
    expect(row(page, "leki.pdf")).to_contain_text("2 pages")
    expect(row(page, "urwany.pdf")).to_contain_text("damaged or incomplete")
    expect(row(page, "x.pdf")).to_contain_text("The file is empty")

    password = row(page, "tajne.pdf").get_by_label("PDF password")
    password.fill("złe")
    password.press("Enter")
    expect(row(page, "tajne.pdf")).to_contain_text("does not open this PDF")
    password.fill("hasło")
    password.press("Enter")
    expect(row(page, "tajne.pdf")).to_have_attribute("data-status", "ready")

    page.evaluate(
        """(encoded) => {
          const dataTransfer = new DataTransfer();
          const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
          dataTransfer.items.add(new File([bytes], "kopia.pdf"));
          dataTransfer.items.add(new File([new ArrayBuffer(201 * 2 ** 20)], "atlas.pdf"));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        base64.b64encode(BOOK).decode(),
    )
    expect(row(page, "kopia.pdf")).to_contain_text("already in the room, as “leki.pdf”")
    expect(row(page, "atlas.pdf")).to_contain_text("limit of 200 MB")

    page.on("dialog", lambda dialog: dialog.accept())
    row(page, "tajne.pdf").get_by_label("Actions for").click()
    row(page, "tajne.pdf").get_by_role("button", name="Delete").click()
    expect(page.locator("[data-count]").first).to_have_text("1")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@SCREENS
def test_a_citation_opens_beside_the_work_with_its_quote_in_view(visit, server, screen):
    page = visit(server, screen)
    open_library(page)
    choose(page, {"leki.pdf": BOOK})
    expect(row(page, "leki.pdf")).to_have_attribute("data-status", "ready")
    uri = "material://" + row(page, "leki.pdf").get_attribute("id").removeprefix("material-")
    script = (
        "from resources.citations.citation import Citation;"
        f"print(Citation({uri!r}, 'leki.pdf', 2, {DOSE!r}).url)"
    )
    url = server.manage("shell", "-v0", "-c", script).stdout.strip()
    link = f'<a href="{url}" data-source-link>proof</a>'
    page.locator("h1").evaluate("(h1, link) => h1.insertAdjacentHTML('afterend', link)", link)

    page.get_by_role("link", name="proof").click()
    panel = page.locator("#source-panel")
    expect(panel.locator(".viewer-paper:not(.loading) img")).to_be_visible()
    expect(panel.locator(".viewer-title")).to_be_focused()
    width = panel.locator("img").bounding_box()["width"]
    for _ in range(2):
        panel.get_by_label("Zoom in").click()
    assert panel.locator("img").bounding_box()["width"] == pytest.approx(2 * width, rel=0.05)
    expect(panel.locator("[data-highlight]")).to_be_in_viewport(ratio=0.9)
    assert panel.get_attribute("role") == ("dialog" if screen == "phone" else None)

    panel.get_by_role("link", name="Text", exact=True).click()
    expect(panel.locator("mark")).to_have_text(DOSE)
    panel.get_by_label("Previous page").click()
    expect(panel.locator(".prose")).to_have_text("Wstęp.")
    page.keyboard.press("Escape")
    expect(panel).to_be_hidden()
    expect(page.get_by_role("link", name="proof")).to_be_focused()


def test_a_note_edited_in_two_tabs_loses_neither_text(visit, server):
    page = visit(server)
    page.goto(page.url + "notes/new/")
    page.fill("[name=title]", "Leki")
    page.fill("[name=content]", "Podaj **7 mg**.")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#note-preview strong")).to_have_text("7 mg")
    page.get_by_role("button", name="Save").click()
    page.wait_for_url(re.compile(r"/notes/[0-9a-f-]{36}/"))

    other = page.context.new_page()
    other.goto(page.url)
    other.fill("[name=content]", "Z drugiej karty.")
    other.get_by_role("button", name="Save").click()
    expect(other.get_by_text("The note is saved.")).to_be_visible()

    page.fill("[name=content]", "Z pierwszej karty.")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("The other version")).to_have_value("Z drugiej karty.")
    expect(page.locator("[name=content]")).to_have_value("Z pierwszej karty.")
    with page.expect_navigation():
        page.get_by_role("button", name="Save").click()
    expect(page.locator("[name=content]")).to_have_value("Z pierwszej karty.")
