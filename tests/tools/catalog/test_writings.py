import pytest
from django.urls import reverse

from resources.models import Membership, Note, Role, Room
from resources.registry import access_resource
from tests.support import tutor
from tests.support.library import add_note
from tests.support.people import client_of
from tests.support.tools import context_of, shown
from tools.artifacts import artifact_json
from tools.models import Receipt, Writing
from tools.registry import by_command, run_tool
from wolfmed.errors import UserError


@pytest.fixture
def chapter():
    return access_resource(None, "docs://anatomia-serca.md")


@pytest.fixture
def summarise(gemini, student, chapter):
    gemini.responder = tutor.tutor

    def summarise(room, key="run"):
        context = context_of(student, room, chapter, key=key)
        return run_tool(by_command("podsumuj"), context, {}).artifact

    return summarise


def test_a_summary_shows_its_sources_and_becomes_one_note(summarise, student, room, signed_in):
    summary = summarise(room)
    address = reverse("tools:save_note", args=[summary.id])
    assert "data-source-link" in (html := shown(student, summary)[summary]) and address in html
    signed_in.post(address)
    response = signed_in.post(address)
    note = Note.objects.get()
    assert note.content.startswith(artifact_json(student, summary)["text"])
    assert reverse("note", args=[note.pk]) in response.text


def test_a_reader_of_a_room_gets_the_note_in_their_own(summarise, student, stranger, room):
    shared = Room.objects.create(owner=stranger, name="Rok I")
    Membership.objects.create(room=shared, user=student, role=Role.READER)
    client_of(student).post(reverse("tools:save_note", args=[summarise(shared).id]))
    assert Note.objects.get().room == room


def test_to_a_stranger_a_summary_looks_deleted(summarise, stranger, room):
    summary = summarise(room)
    assert "has been deleted" in shown(stranger, summary)[summary]
    assert artifact_json(stranger, summary)["items"] == []
    assert (
        client_of(stranger).post(reverse("tools:save_note", args=[summary.id])).status_code == 404
    )


def test_a_repeated_call_saves_and_pays_once(summarise, gemini, room):
    assert summarise(room) == summarise(room)
    assert (Writing.objects.count(), len(gemini.requests)) == (1, 1)


def test_results_go_with_their_room(summarise, room):
    summarise(room)
    room.delete()
    assert not Writing.objects.exists() and not Receipt.objects.exists()


def test_more_results_take_no_more_queries(summarise, student, room, django_assert_num_queries):
    summaries = [summarise(room, key) for key in "abc"]
    with django_assert_num_queries(2):
        shown(student, *summaries)


def test_the_students_own_words_are_translated(gemini, student, room):
    gemini.responder = tutor.tutor
    context = context_of(student, room, request="Przetłumacz na angielski: Podaj 5 mg <b>leku</b>.")
    made = run_tool(by_command("tlumacz"), context, {}).artifact
    assert artifact_json(student, made)["text"] == "PODAJ 5 mg <b>leku</b>."
    assert "<b>" not in shown(student, made)[made]


def test_an_english_note_goes_into_polish_with_its_structure(gemini, student, room):
    gemini.responder = tutor.tutor
    text = "# The heart\n\nIt has chambers that pump the blood.\n\n| a | b |\n|---|---|\n| 1 | 2 |"
    context = context_of(student, room, add_note(student, room, "Heart", text))
    made = run_tool(by_command("tlumacz"), context, {}).artifact
    (section,) = artifact_json(student, made)["items"]
    assert (section["text"].lower(), section["source"]["title"]) == (text.lower(), "Heart")
    assert "into Polish" in gemini.requests[0].system


def test_translating_says_that_it_needs_a_model(student, room, chapter):
    with pytest.raises(UserError, match="needs a language model"):
        run_tool(by_command("tlumacz"), context_of(student, room, chapter), {})
