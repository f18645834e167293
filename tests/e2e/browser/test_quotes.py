"""The three states of a claim, and its quote in place."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import finished_cell, send, write_note
from tests.support.standin import replies
from tests.support.tourist import Tourist

NOTE = """# Alfa

Lek czasem wywołuje kaszel. Podaje się 0,5 ml/kg roztworu.

| Pacjent | Dawka dobowa |
|---|---|
| Dorośli | 4 g |
| Dzieci | 1 g |
"""
ANSWER = """Alfa może wywołać kaszel. [[1: Lek czasem wywołuje kaszel]] Kaszel mija sam. \
Dla 70 kg: 0,5 ml/kg × 70 kg = **35 ml**. [[1: Podaje się 0,5 ml/kg roztworu]]

- Dzieci dostają 4 g na dobę. [[1: | Dzieci | 1 g |]]
- Dorośli dostają 4 g na dobę. [[1: | Dorośli | 4 g |]]"""


def undecided_on_the_last(request):
    reply = replies.reading()(request)
    reply["readings"][-1]["difference"] = "Źródło mówi to inaczej."
    return reply


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_a_marker_shows_its_state_and_its_quote(visit, model_server, screen):
    model_server.model.script(ANSWER)
    model_server.model.reader = undecided_on_the_last
    page = visit(model_server, screen, locale="pl-PL")
    me = Tourist(page, f"quotes-{screen}", "pl")
    write_note(page, "Leki", NOTE)
    send(page, "@Leki Ile dla 70 kg?")
    cell, card = finished_cell(page), page.locator("#quote-card")
    states = ("supported", "supported", "doubted", "unchecked")
    expect(cell.locator("a.marker")).to_have_class([f"marker {state}" for state in states])
    expect(cell.locator(".doubt")).to_contain_text("Cytat nie podaje: 4 g")
    me.look("states")

    doubted = cell.locator("a.doubted")
    doubted.hover() if me.has_keyboard else doubted.tap()
    expect(card).to_contain_text("Alfa › Pacjent | Dawka dobowa")
    expect(card).to_contain_text("Cytat nie podaje: 4 g")
    expect(card).to_be_in_viewport(ratio=1)
    expect(page.locator("#source-panel .quote")).to_have_count(0)
    page.emulate_media(color_scheme="dark")
    me.look("quote")

    if me.has_keyboard:
        page.keyboard.press("Escape")
        expect(card).to_be_hidden()
        doubted.focus()
        page.keyboard.press("Tab")
        expect(card).to_contain_text("Dorośli")
        page.keyboard.press("Enter")
    else:
        card.locator("a").tap()
    expect(page.locator("#source-panel .quote").first).to_be_visible()
    expect(card).to_be_hidden()
    assert me.faults == []
