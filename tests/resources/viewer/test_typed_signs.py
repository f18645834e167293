"""Wherever a note is shown, an asterisk beside a digit and a sign before one stay as typed."""

from html import unescape

import pytest
from django.utils.html import strip_tags

from resources.citations.citation import Citation
from resources.citations.html import render_cited
from resources.citations.text import CitedText
from tests.support.asking import ask
from tests.support.library import add_file, add_note
from tools.study.saving import NewCard, save_deck

pytestmark = pytest.mark.parametrize(
    "typed",
    [
        "Paracetamol 3*500mg, ibuprofen 2*200mg",
        "> 94% to prawidłowa saturacja po leku paracetamol",
        "-5 mmol/l to niedobór zasad po leku paracetamol",
    ],
)


def seen(html):
    return " ".join(unescape(strip_tags(html)).split())


@pytest.mark.parametrize("shape", ["{}", "# Leki\n\n{}.\n\nKoniec.", "- {}"])
def test_a_note_shows_what_was_typed(signed_in, student, room, typed, shape):
    text = shape.format(typed)
    note = add_note(student, room, "Leki", text)
    citation = Citation(note.uri, note.title, None, typed)
    cards = [NewCard("Co?", "To", citation)]
    deck = save_deck(user=student, room=room, title="Leki", cards=cards, origin="model")
    base = f"/rooms/{room.pk}"
    places = {
        "viewer": signed_in.get("/source/", {"uri": note.uri}),
        "preview": signed_in.post("/notes/preview/", {"content": text}),
        "library": signed_in.get(f"{base}/library/", {"type": "note"}),
        "suggestions": signed_in.get(f"{base}/prompt/options/", {"sign": "@", "query": "Leki"}),
        "search": signed_in.get(f"{base}/search/", {"q": "paracetamol"}),
        "evidence": signed_in.get(deck.get_absolute_url()),
    }
    assert [name for name, response in places.items() if typed not in seen(response.text)] == []
    assert seen(signed_in.get(citation.url).text).count(typed) == 2


@pytest.mark.parametrize("name", ["leki.md", "leki.txt"])
def test_a_files_preview_shows_what_was_typed(student, room, typed, name):
    assert add_file(student, room, name, typed).preview == typed


def test_an_answer_shows_what_was_typed(signed_in, student, room, typed):
    assert typed in seen(render_cited(CitedText(typed)))
    add_note(student, room, "Leki", f"{typed}.")
    run = ask(student, room, "paracetamol")
    assert typed in seen(signed_in.get(f"/threads/{run.thread_id}/").text)
