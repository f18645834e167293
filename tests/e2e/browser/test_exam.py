"""Practice and exams by keyboard and by thumb, through reloads and a lost connection."""

import json

from playwright.sync_api import expect

from tests.support.banks import numbered

SHOWN = "[data-question]:visible"


def open_bank(page):
    page.goto("/study/import/")
    bank = json.dumps(numbered(3)).encode()
    page.set_input_files("#file", {"name": "Serce.json", "mimeType": "text/json", "buffer": bank})
    page.get_by_role("button", name="Import the file").click()
    page.get_by_role("link", name="Open it").click()


def start_exam(page):
    open_bank(page)
    page.get_by_role("link", name="Sit an exam").click()
    page.get_by_role("button", name="Start the clock").click()
    expect(page.get_by_role("timer")).to_contain_text("04:")


def option(page, text):
    return page.locator(f"{SHOWN} .option", has=page.get_by_text(text, exact=True))


def press_letter_of(page, text):
    page.keyboard.press(option(page, text).locator(".letter").inner_text().lower())


def test_practice_by_keyboard(visit, server):
    page = visit(server)
    open_bank(page)
    page.get_by_role("link", name="Practise").press("Enter")
    page.wait_for_url("**/attempts/*/")
    for number, text in enumerate(["dobra", "zła", "dobra"]):
        expect(page.locator(".stem")).to_contain_text(f"Pytanie {number}")
        expect(page.locator(".htmx-added, .htmx-settling")).to_have_count(0)
        press_letter_of(page, text)
        expect(page.locator(".verdict")).to_be_focused()
        expect(page.locator("#step")).to_contain_text(f"Sekret z wyjaśnienia {number}")
        page.keyboard.press("Enter")
    expect(page.locator(".score")).to_contain_text("2 of 3")


def test_an_exam_by_keyboard_survives_a_reload_and_a_stale_second_tab(visit, server):
    page = visit(server)
    start_exam(page)
    stale = page.context.new_page()
    stale.route("**/state/", lambda route: route.abort())
    stale.goto(page.url)

    with page.expect_response("**/0/"):
        press_letter_of(page, "dobra")
    with stale.expect_response("**/0/flag/"):
        stale.keyboard.press("f")
    stale.close()
    page.keyboard.press("Enter")
    press_letter_of(page, "zła")
    page.reload()
    expect(page.locator(SHOWN)).to_contain_text("Question 2 of 3")
    expect(option(page, "zła").locator("input")).to_be_checked()
    expect(page.get_by_role("button", name="1, answered, flagged")).to_be_visible()

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="End the exam").press("Enter")
    expect(page.locator(".score")).to_contain_text("1 of 3")


def test_an_exam_by_thumb_loses_nothing_to_a_lost_connection(visit, server):
    page = visit(server, "phone")
    start_exam(page)
    for control in page.locator("#exam :is(.option, button, .choice):visible").all():
        assert control.bounding_box()["height"] >= 44
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.context.set_offline(True)
    option(page, "dobra").tap()
    page.get_by_role("button", name="Next").tap()
    option(page, "dobra").tap()
    expect(page.locator("[data-unsaved]")).to_be_visible()

    # The page loads again, but answers still do not get through.
    page.route(lambda url: url.rstrip("/").rpartition("/")[2].isdigit(), lambda r: r.abort())
    page.context.set_offline(False)
    page.reload()
    expect(page.locator("[data-unsaved]")).to_be_visible()
    expect(page.locator("[data-count]")).to_have_text("2")
    page.get_by_role("button", name="3", exact=True).tap()
    option(page, "dobra").tap()
    page.get_by_role("button", name="End the exam").tap()
    page.unroute_all()
    expect(page.locator(".score")).to_contain_text("3 of 3")


def test_the_exam_ends_itself_when_the_time_is_up(visit, server):
    page = visit(server)
    page.clock.install()
    start_exam(page)
    option(page, "dobra").click()
    page.route("**/state/", lambda route: route.abort())
    page.clock.fast_forward("05:00")
    expect(page.locator(".score")).to_contain_text("1 of 3")
