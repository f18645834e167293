"""Scanned text in view: the pictures of quoted lines, and typing what was not read for certain."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from resources.blocks.model import Page
from resources.blocks.scanned import TypedValue, with_typed_values
from resources.citations.citation import Citation
from resources.index.documents import passages_of
from resources.library.materials.typed_values import typed_values_of
from resources.registry import access_resource
from resources.viewer.scan_lines import ScanLines
from tests.support.asking import ask
from tests.support.people import client_of
from tests.support.scanned import line_picture, scanned_material, scanned_page, stored_material
from tools.study.saving import NewCard, save_deck

LINES = ["Morfina działa przeciwbólowo.", "Dawka morfiny wynosi 10 mg.", "Podaje się ją powoli."]
UNSURE = "Potas: od {35 mmol/l} do {51 mmol/l}."
HTMX = {"HX-Request": "true"}


def keys_in(html):
    return re.findall(r"/assets/(\w+)/", html)


def cite(material, quote, page=1):
    return Citation(material.uri, material.title, page, quote)


def test_a_scanned_quote_shows_its_own_line_and_is_marked_on_the_page(signed_in, room):
    material = scanned_material(room, "\n".join(LINES))
    html = signed_in.get(cite(material, LINES[1]).url).text
    assert keys_in(html) == [line_picture(LINES[1]).key]
    assert re.findall(r'<rect x="[\d.]+" y="([\d.]+)"', html) == ["0.20000"]


def test_an_answer_and_a_card_show_the_line(signed_in, student, room):
    material = scanned_material(room, "\n".join(LINES))
    run = ask(student, room, "Ile wynosi dawka morfiny?")
    assert line_picture(LINES[1]).key in keys_in(signed_in.get(f"/threads/{run.thread_id}/").text)

    cards = [NewCard("Dawka?", "10 mg", cite(material, LINES[1]))]
    deck = save_deck(user=student, room=room, title="Leki", cards=cards, origin="model")
    for url in (deck.get_absolute_url(), reverse("study:review")):
        assert keys_in(signed_in.get(url).text) == [line_picture(LINES[1]).key]


def test_every_scanned_dose_in_an_excerpt_has_its_picture(signed_in, student, room):
    lines = ["Leki:", "- morfina 10 mg", "- tramadol 50 mg", "- ketoprofen 100 mg"]
    blocks = [scanned_page(line).blocks[0] for line in lines]
    stored_material(room, [Page(blocks, 1)], map(line_picture, lines))
    run = ask(student, room, "tramadol")
    assert "100 mg" in run.cited_answer.plain
    shown = keys_in(signed_in.get(f"/threads/{run.thread_id}/").text)
    assert {line_picture(line).key for line in lines[1:]} <= set(shown)


def test_many_quotes_cost_three_queries_and_a_stranger_gets_nothing(student, stranger, room):
    texts = [f"Dawka leku wynosi {number} mg." for number in range(1, 9)]
    material = scanned_material(room, *texts)
    citations = [cite(material, text, page) for page, text in enumerate(texts, start=1)]
    with CaptureQueriesContext(connection) as queries:
        found = list(map(ScanLines(student).of, citations))
    assert [keys_in(*urls) for urls in found] == [[line_picture(text).key] for text in texts]
    assert len(queries) == 3
    assert ScanLines(stranger).of(citations[0]) == []


@pytest.fixture
def scan(room):
    return scanned_material(room, UNSURE)


@pytest.fixture
def send(signed_in, scan):
    def send(value, ordinal=1):
        fields = {"page": 1, "line": line_picture(UNSURE).key, "ordinal": ordinal, "value": value}
        return signed_in.post(reverse("type_value", args=[scan.pk]), fields, headers=HTMX)

    return send


def searched_text(user, material):
    return passages_of(access_resource(user, material.uri))[0].text


def test_an_unsure_quantity_shows_its_line_and_only_editors_get_a_form(
    signed_in, stranger, room, scan
):
    url = f"/source/?uri={scan.uri}&view=text"
    html = signed_in.get(url, headers=HTMX).text
    assert keys_in(html) == [line_picture(UNSURE).key] * 2
    assert html.count('name="value"') == 2 and "mmol" not in html
    room.memberships.create(user=stranger, role="reader")
    html = client_of(stranger).get(url, headers=HTMX).text
    assert len(keys_in(html)) == 2 and 'name="value"' not in html


def test_a_typed_value_is_searched_and_can_be_typed_again(send, student, scan):
    assert "3,6 mmol/l</summary>" in send(" 3,6  mmol/l").text
    assert searched_text(student, scan) == "Potas: od 3,6 mmol/l do [?]."
    send("5,1 mmol/l", ordinal=2)
    send("3,5 mmol/l")
    assert searched_text(student, scan) == "Potas: od 3,5 mmol/l do 5,1 mmol/l."
    scan.refresh_from_db()
    assert len(typed_values_of(scan)) == 2


@pytest.mark.parametrize(
    "value", ["", "?", "3,5", "3,5 mmol", "3,,5 mg", ",5 mg", "[?] 1 g", "1 g" * 30]
)
def test_a_value_that_is_no_quantity_is_refused(send, student, scan, value):
    assert send(value).status_code == 400
    assert searched_text(student, scan) == "Potas: od [?] do [?]."


def test_a_value_follows_its_line_into_a_new_reading_unless_another_reads_alike():
    typed = [TypedValue(1, "an earlier picture", "Dawka:45mg", 1, "4,5 mg")]

    def read(text, number=1):
        return with_typed_values([scanned_page(text, number)], typed)[0].text

    assert read("Dawka: {45 mg}") == "Dawka: 4,5 mg"
    assert read("Dawka: {45 mg}", number=2) == read("Dawka: {46 mg}") == "Dawka: [?]"
    assert read("Dawka: {45 mg}\nDawka: {45mg}") == "Dawka: [?] Dawka: [?]"
