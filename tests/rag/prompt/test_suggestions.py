import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from rag.prompt.suggestions import GROUP_LIMIT
from resources.access import personal_room
from resources.models import Material, Note, Room
from tests.support.library import add_file, add_note
from tests.support.people import client_of


@pytest.fixture
def listed(signed_in, room):
    def get(sign, query="", taken=()):
        url = reverse("prompt_options", args=[room.pk])
        return signed_in.get(url, {"sign": sign, "query": query, "taken": taken}).text

    return get


def names(page):
    return [html.unescape(name) for name in re.findall(r'data-name="([^"]*)"', page)]


def test_hash_lists_this_room_and_at_adds_the_course_documents(listed, student, stranger, room):
    assert "No documents in this room." in listed("#")
    add_note(student, room, "Moja <b>", "Pierwsze słowa notatki.")
    add_file(student, room, "leki.txt", "Dawka wynosi 7 mg.")
    add_note(student, Room.objects.create(owner=student, name="Inny"), "Gdzie indziej", "Tekst.")
    add_note(stranger, personal_room(stranger), "Cudza", "Tekst.")
    assert names(listed("#")) == ["Moja <b>", "leki.txt"]
    page = listed("@")
    groups = re.findall(r'role="group" aria-label="([^"]*)"', page)
    assert groups == ["Notes", "Materials", "Course documents"]
    assert "Pierwsze słowa notatki." in page and "<b>" not in page


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("ZOLA", ["Żołądek", "Budowa żołądka"]),
        ("zol bud", ["Budowa żołądka"]),
        ("żołądek b", []),
        ("nerka", []),
    ],
)
def test_the_list_filters_without_case_or_diacritics(listed, student, room, query, expected):
    for title in ("Żołądek", "Budowa żołądka", "Serce"):
        add_note(student, room, title, "Tekst.")
    assert names(listed("#", query)) == expected


def test_a_course_document_is_found_by_its_file_name(listed):
    assert 'data-uri="docs://anatomia-serca.md"' in listed("@", "anatomia-serca.m")


def test_picks_are_left_out_and_namesakes_are_dated(listed, student, room):
    first, second = (add_note(student, room, "Leki", text) for text in ("Jeden.", "Dwa."))
    page = listed("#", taken=[first.uri])
    assert first.uri not in page and second.uri in page and "data-detail" in page
    assert "already picked" in listed("#", taken=[first.uri, second.uri])


def test_a_file_with_no_text_shows_why(listed, student, room):
    add_file(student, room, "leki.txt", "Dawka wynosi 7 mg.")
    Material.objects.update(status="locked")
    assert "Needs a password" in listed("#")


def test_a_long_list_is_capped_and_takes_no_more_queries(listed, student, room):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            listed("@")
        return len(captured)

    add_note(student, room, "Pierwsza", "Tekst.")
    queries()
    few = queries()
    Note.objects.bulk_create(
        Note(room=room, author=student, title=f"Notatka {n}") for n in range(GROUP_LIMIT + 6)
    )
    assert queries() == few
    assert "7 more. Type to narrow the list." in listed("#")
    assert names(listed("#", "pierw")) == ["Pierwsza"]


def test_slash_lists_tools_with_their_arguments(listed):
    assert len(names(listed("/"))) > 1
    page = listed("/", "UTWÓ")
    assert names(page) == ["utworz"] and "difficulty=easy|medium|hard" in page
    assert "No tool matches." in listed("/", "xyz")


def test_up_to_three_documents_fit_a_question(signed_in, student, room):
    def fitting(text, taken=()):
        url = reverse("prompt_fitting", args=[room.pk])
        return names(signed_in.post(url, {"text": text, "taken": taken}).text)

    stomach = add_note(student, room, "Trawienie", "Pepsyna rozkłada białka w żołądku.")
    assert fitting("co robi pepsyna w zoladku") == ["Trawienie"]
    assert fitting("co robi pepsyna w zoladku", [stomach.uri]) == []
    for number in range(4):
        add_note(student, room, f"Enzymy {number}", f"Pepsyna to enzym numer {number}.")
    assert len(fitting("pepsyna")) == 3


def test_a_stranger_gets_no_suggestions(stranger, room):
    client = client_of(stranger)
    assert client.get(reverse("prompt_options", args=[room.pk])).status_code == 404
    assert client.post(reverse("prompt_fitting", args=[room.pk])).status_code == 404
