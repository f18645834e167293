import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils.html import strip_tags

from resources.access import personal_room
from tests.support.documents import book, note
from tests.support.people import client_of


def ask(client, room, query):
    return client.get(reverse("search", args=[room.pk]), {"q": query})


def run(student, *arguments):
    out = io.StringIO()
    call_command("search", "--user", student.email, *arguments, stdout=out)
    return out.getvalue()


def test_a_hit_is_highlighted_and_links_to_its_page(room, signed_in):
    book(room, ["Wstęp.", "Nic. Wrzód <b>żołądka</b> boli."], labels=["i", "1"])
    page = ask(signed_in, room, "wrzod zoladek")
    citation = page.context["results"][0].citation
    assert (citation.page, citation.quote) == (2, "Wrzód <b>żołądka</b> boli.")
    assert "<mark>Wrzód</mark> &lt;b&gt;<mark>żołądka</mark>&lt;/b&gt; boli." in page.text
    assert f'href="{citation.url}" data-source-link' in page.text


def test_a_long_sentence_is_shown_around_the_match(room, signed_in):
    note(room, "słowo " * 150 + "digoksyna " + "słowo " * 80)
    fragments = ask(signed_in, room, "digoks").context["results"][0].fragments
    assert ("digoksyna", True) in fragments
    assert sum(len(text) for text, _ in fragments) < 450


def test_nobody_searches_another_students_room(room, stranger):
    note(room, "Digoksyna zwalnia.")
    client = client_of(stranger)
    assert ask(client, room, "digoksyna").status_code == 404
    assert "Nothing found" in ask(client, personal_room(stranger), "digoksyna").text


def test_an_overlong_query_names_the_limit(room, signed_in):
    page = ask(signed_in, room, "a" * 8001)
    assert page.status_code == 413
    assert "8000 characters" in page.text


def test_the_command_answers_each_line_of_its_input(student, room, monkeypatch):
    atlas = book(room, ["Wstęp.", "Digoksyna zwalnia."])
    monkeypatch.setattr("sys.stdin", io.StringIO("digoksyny\r\n\nqqqq\n"))
    first, *rest = map(json.loads, run(student, "--json", "--limit", "1").splitlines())
    [hit] = first["hits"]
    expected = [atlas.uri, "book.pdf", 2, "Digoksyna zwalnia."]
    assert [hit[key] for key in ("uri", "title", "page", "text")] == expected
    assert rest == [{"query": "", "hits": []}, {"query": "qqqq", "hits": []}]


def test_the_command_prints_places_for_people(student, room):
    book(room, ["Digoksyna zwalnia."])
    assert "1. book.pdf, p. 1\n     Digoksyna zwalnia." in run(student, "digoksyna")
    with pytest.raises(CommandError, match="at least 1"):
        run(student, "--limit", "0", "serce")


def test_a_nested_dose_is_shown_with_its_drug(student, room, signed_in):
    book(room, ["- Alfazyna\n  - max 4 g\n- Betazyna\n  - max 7 g"])
    assert "Betazyna › max 7 g" in run(student, "betazyna max")
    assert "Betazyna › max 7 g" in strip_tags(ask(signed_in, room, "betazyna max").text)
