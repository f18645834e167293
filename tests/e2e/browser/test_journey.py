"""One evening of study, from sign-up to the admin.

EVERY_JOURNEY=1 walks all sixteen kinds, two with a whole shelf of books and the side pages.
"""

import os
import threading
import uuid
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.support.asking import sensible_model
from tests.support.browser import PASSWORD
from tests.support.needs import shared_file
from tests.support.pages import finished_cell, upload
from tests.support.standin import replies
from tests.support.tourist import Tourist

IS_THOROUGH = bool(os.environ.get("EVERY_JOURNEY"))
OPPOSITES = [("server", "desktop", "pl", "light"), ("model_server", "phone", "en", "dark")]
KINDS = list(product(*zip(*OPPOSITES, strict=True))) if IS_THOROUGH else OPPOSITES
SHELF = [
    "textbook/biopsychologia.pdf",
    "textbook/cardiology.pdf",
    "textbook/psychologia.pdf",
    "documents/scan-two-column-ustawa-1997.pdf",
]
CELL = "#prompt-cell textarea"
A_DAY_PASSES = """
from datetime import timedelta
from django.db.models import F
from tools.study.models import ReviewItem
from wolfmed.accounts.models import User
ReviewItem.objects.filter(owner__email={0!r}).update(due=F("due") - timedelta(days=1))
User.objects.filter(email={0!r}).update(is_staff=True, is_superuser=True)
"""
BROKEN = """
from django.utils import translation
from django.views.defaults import server_error
translation.activate({!r})
print(server_error.__wrapped__(None).text)
"""


def ask(me, text):
    cells = me.page.locator(".cell").count()
    me.type(CELL, text)
    me.press(me.page.locator(".prompt-send"))
    expect(me.page.locator(".cell")).to_have_count(cells + 1)


def arrive(me, email):
    page = me.page
    page.goto("/")
    me.look("sign-in")
    # Three clicks: here, the form's button and an example.
    me.follow("Create an account")
    me.look("sign-up")
    me.type("[name=email]", email)
    me.type("[name=password1]", PASSWORD)
    me.follow("Start studying")
    me.look("welcome")
    me.press("Ask a question")
    expect(finished_cell(page).locator("a.marker").first).to_be_visible()
    expect(page.locator(".answer")).not_to_contain_text("|")
    me.look("first-answer")


def fill_the_library(me, files):
    page = me.page
    me.navigate("Library")
    me.look("empty-library")
    upload(page, *map(shared_file, files), timeout=300_000)
    me.look("library")
    me.follow("New note")
    me.type("[name=title]", "Leki")
    me.type("[name=content]", "Dawka Kardiomiksu wynosi 7 mg.")
    me.follow("Save")
    me.look("note")
    me.navigate("Search")
    me.type("input[type=search]", "osrodkowy uklad nerwowy")
    expect(page.locator("main mark").first).to_be_visible()
    me.look("search")


def ask_and_check(me):
    page = me.page
    me.navigate("New thread")
    me.type(CELL, "#Lek")
    option = page.get_by_role("option", name="Leki").first
    expect(page.locator("#prompt-cell [role=option]")).to_have_count(1)
    me.look("popup")
    page.keyboard.press("Enter") if me.has_keyboard else option.tap()
    ask(me, "Jaka jest dawka Kardiomiksu?")
    expect(finished_cell(page)).to_contain_text("7 mg")
    ask(me, "@biopsychologia.pdf Co to jest neuroprzekaźnik?")
    me.press(finished_cell(page).locator("a.marker").first)
    if not me.has_keyboard:
        me.press(page.locator("#quote-card a"))
    expect(page.locator(".viewer-paper:not(.loading) [data-highlight]").first).to_be_visible()
    me.look("citation")
    me.press(page.get_by_label(me.words("Close the source")))


def make_things(me, model):
    page = me.page
    hold = threading.Event()
    if model:
        model.script(replies.text(["Making them now. ", "One moment."], hold=hold))
    ask(me, "@biopsychologia.pdf neurony /utworz 5 /quiz /fiszki 4 /podsumuj")
    page.reload()
    me.look("running")
    hold.set()
    cell = finished_cell(page)
    quiz = cell.locator("[data-artifact=quiz]")
    me.press(quiz.locator("button.option").first)
    expect(quiz.locator("[data-feedback] [data-source-link]")).to_be_visible()
    me.look("quiz")
    with page.expect_download() as download:
        me.press("Download for Anki")
    assert download.value.suggested_filename.endswith(".apkg")
    me.press("Save as a note")
    expect(cell).to_contain_text(me.words("Saved. Open the note"))
    me.look("summary")


def sit_an_exam(me):
    page = me.page
    me.follow("Sit an exam")
    me.look("exam-set-up")
    me.follow("Start the clock")
    for _ in range(3):
        if me.has_keyboard:
            page.keyboard.type("an")
        else:
            page.locator("[data-question]:visible .option").first.tap()
            me.press(page.locator("[data-next]"))
    expect(page.locator("[data-count]")).to_have_text("3")
    me.look("exam")
    me.follow("End the exam")
    expect(page.locator(".score-percent")).to_be_visible()
    me.look("results")
    me.navigate("Tests and decks")
    me.look("tests")


def review(me, *, grade):
    page = me.page
    me.navigate("Review")
    me.press("Show the answer")
    me.look("review")
    with page.expect_response("**/grade/*"):
        me.press(page.locator(f"[name=grade][value='{grade}']"))
    expect(page.get_by_role("button", name=me.words("Undo"))).to_be_visible()


def wander(me):
    page = me.page
    me.navigate("Library")
    me.press(page.locator(".item", has_text="biopsychologia").locator("summary"))
    me.look("file-menu")
    me.follow("Ask a question")
    expect(page.locator(CELL)).to_have_value("@biopsychologia.pdf ")
    expect(page.locator(CELL)).to_be_focused()
    page.keyboard.type("Czym jest akson?\n")
    expect(page.locator(".thread-header h1")).to_have_text("Czym jest akson?")
    expect(finished_cell(page).locator(".excerpt").first).to_contain_text("biopsychologia")
    for kind in ("deck", "test"):
        me.navigate("Tests and decks")
        me.follow(page.locator(f".list-title[href*='/{kind}s/']").last)
        me.look(kind)
    me.follow("Show the answers")
    me.look("keys")
    me.follow("Edit the question")
    me.look("edit-question")
    me.navigate("Tests and decks")
    me.follow("Practise")
    me.press(page.locator("button.option").first)
    expect(page.locator("[data-feedback]")).to_be_visible()
    me.look("practice")
    for name, path in {
        "import": "/study/import/",
        "review-settings": "/study/review/settings/",
        "password": "/accounts/password/change/",
        "confirm-password": "/account/delete/",
    }.items():
        page.goto(path)
        me.look(name)


def get_lost(reader, server, *, breaks):
    page = reader.page
    reader.stray(page.url.removeprefix(server.url) + "notes/new/", 403)
    reader.stray(f"/threads/{uuid.uuid4()}/", 404)
    if breaks:
        # Nothing that a student does should break the server, so the page is fetched by hand.
        html = server.manage("shell", "-v0", "-c", BROKEN.format(reader.language)).stdout
        page.route(
            "**/broken/",
            lambda route: route.fulfill(status=500, body=html, content_type="text/html"),
        )
        reader.stray("/broken/", 500)
    reader.follow("Back to your desk")


def share(me, friend):
    me.navigate("New room", in_room_menu=True)
    me.type("[name=name]", "Anatomia")
    me.follow("Create the room")
    me.navigate("Members and sharing", in_room_menu=True)
    me.follow("Make a link")
    me.look("sharing")
    friend.page.goto(me.page.locator("input[readonly]").input_value())
    friend.look("invitation")
    friend.follow("Join the room")
    me.page.reload()
    expect(me.page.locator("main")).to_contain_text(friend.page.email)


def find_it_in_the_admin(me, email):
    me.navigate(email)
    me.look("account")
    me.follow("Administration")
    me.look("admin")
    for listing, search in {
        "resources/note": "Leki",
        "resources/material": "biopsychologia",
        "resources/room": "Anatomia",
        "rag/run": "Kardiomiksu",
        "study/test": "biopsychologia",
        "study/deck": "biopsychologia",
        "study/attempt": "MED.14",
    }.items():
        me.page.goto(f"/admin/{listing}/?q={search}")
        expect(me.page.locator("#result_list")).to_contain_text(email)
    me.look("admin-list")
    me.follow(me.page.locator("#result_list tbody a").first)
    me.look("admin-record")


@pytest.mark.parametrize(("served", "screen", "language", "scheme"), KINDS)
def test_an_evening_of_study(request, visit, served, screen, language, scheme):
    is_long = IS_THOROUGH and (served, screen, language, scheme) in OPPOSITES
    server = request.getfixturevalue(served)
    if model := getattr(server, "model", None):
        model.responder = sensible_model
    name, email = f"{served}-{screen}-{language}-{scheme}", f"{uuid.uuid4().hex[:8]}@example.com"
    looks = {"locale": language, "color_scheme": scheme}
    me = Tourist(visit(server, screen, signed_up=False, **looks), name, language)
    friend = Tourist(visit(server, screen, **looks), f"{name}-friend", language)

    arrive(me, email)
    fill_the_library(me, SHELF if is_long else SHELF[:1])
    ask_and_check(me)
    make_things(me, model)
    sit_an_exam(me)
    review(me, grade=1)
    assert server.manage("shell", "-c", A_DAY_PASSES.format(email)).returncode == 0
    me.navigate("New thread")
    expect(me.page.get_by_role("heading", name=me.words("Due today"))).to_be_visible()
    me.look("next-day")
    review(me, grade=3)
    me.navigate("Progress")
    expect(me.page.locator("main svg[role=img]").first).to_be_visible()
    me.look("progress")
    if is_long:
        wander(me)
    share(me, friend)
    find_it_in_the_admin(me, email)
    get_lost(friend, server, breaks=is_long)

    assert not me.faults + friend.faults, "\n".join(me.faults + friend.faults)
