"""Questions and cards whose source is read differently than when they were made."""

import pytest
from django.urls import reverse

from resources.blocks.stored_text import page_from_text
from resources.citations.citation import Citation
from resources.library.materials.signals import reading_changed
from resources.library.materials.typed_values import type_value
from resources.models import Material
from tests.support.people import client_of
from tests.support.reviewing import add_test
from tests.support.scanned import line_picture, scanned_material, scanned_page
from tools.study import attempts, exams
from tools.study.models import Card, Grade
from tools.study.review import grading
from tools.study.review.queue import Queue
from tools.study.saving import NewCard, save_deck
from tools.study.transfer.exporting import export

OLD, NEW = "Dawka fentanylu wynosi 50 mg.", "Dawka fentanylu wynosi 50 µg."
SAME = "Morfinę podaje się co 4 godziny."
UNSURE = "Dawka fentanylu wynosi {50 mg}."


@pytest.fixture
def material(room):
    return scanned_material(room, UNSURE)


@pytest.fixture
def citations(material):
    return [Citation(material.uri, material.title, 1, quote) for quote in (OLD, SAME)]


def add_cards(user, room, citations):
    cards = [NewCard(f"Karta {n}", "50 mg", each) for n, each in enumerate(citations)]
    return save_deck(user=user, room=room, title="Leki", cards=cards, origin="model")


def read_again(material, after=None):
    before, after = page_from_text(f"{OLD} {SAME}", 1), after or page_from_text(f"{NEW} {SAME}", 1)
    reading_changed.send(Material, material=material, before=[before], after=[after])


def test_a_held_question_is_asked_nowhere(signed_in, student, room, material, citations):
    test, fresh = add_test(student, room, citations), add_test(student, room, citations)
    under_way = attempts.start_practice(student, test)
    missed = attempts.start_practice(student, test, mode="quiz")
    attempts.answer(missed, 0, [1])
    assert Queue(student).scheduled.count() == 1
    read_again(material)

    assert Queue(student).scheduled.count() == 0
    assert "Pytanie 1?" in signed_in.get(under_way.get_absolute_url()).text
    attempts.attach_quiz_items(student, [fresh])
    for asked in (
        under_way.items.all(),
        fresh.quiz_items,
        attempts.start_practice(student, fresh).items.all(),
        attempts.start_practice(student, fresh, mode="quiz").items.all(),
        exams.start_exam(student, exams.PRESETS["med14"]).items.all(),
    ):
        assert {item.stem for item in asked} == {"Pytanie 1?"}
    assert "Pytanie 0?" not in signed_in.get(reverse("study:print", args=[test.pk])).text


@pytest.mark.parametrize("was_met", [False, True])
def test_a_held_card_is_not_reviewed_and_its_owner_sees_both_readings(
    signed_in, student, stranger, room, material, citations, was_met
):
    deck = add_cards(student, room, citations[:1])
    if was_met:
        grading.grade(student, deck.cards.get().pk, Grade.AGAIN, 0)
    read_again(material)
    for name in ("review", "tests"):
        page = signed_in.get(reverse(f"study:{name}")).text
        assert "Karta 0" not in page and "check their quotes: 1" in page
    held = signed_in.get(reverse("study:held")).text
    assert OLD in held and NEW in held
    assert OLD not in client_of(stranger).get(reverse("study:held")).text


def test_correcting_a_card_checks_it_against_the_new_reading(
    signed_in, student, room, material, citations
):
    card = add_cards(student, room, citations[:1]).cards.get()
    read_again(material)
    url = reverse("study:card_edit", args=[card.pk])
    assert "Save anyway" in signed_in.post(url, {"front": "Dawka?", "back": "50 mg"}).text
    assert Card.objects.get().is_held
    signed_in.post(url, {"front": "Dawka?", "back": "50 µg"})
    card.refresh_from_db()
    assert (card.is_held, card.back, card.citation.quote) == (False, "50 µg", NEW)
    assert Queue(student).counts().new == 1


def test_a_kept_question_is_asked_again_and_not_held_twice(
    signed_in, student, room, material, citations
):
    question = add_test(student, room, citations[:1]).questions.get()
    gone = page_from_text(SAME, 1)
    read_again(material, gone)
    assert "struck out, hidden or no longer found" in signed_in.get(reverse("study:held")).text
    signed_in.post(reverse("study:question_keep", args=[question.pk]))
    reading_changed.send(Material, material=material, before=[gone], after=[gone])
    assert attempts.start_practice(student, question.test).total == 1


def test_typing_an_unsure_value_settles_the_cards_that_quote_it(student, room, material, citations):
    add_cards(student, room, citations[:1])
    read_again(material, scanned_page(UNSURE))

    def state_after(value):
        place = {"page": 1, "line": line_picture(UNSURE).key, "ordinal": 1}
        type_value(user=student, material_id=material.pk, value=value, **place)
        return Card.objects.values_list("is_held", "new_reading").get()

    assert Card.objects.get().new_reading == "Dawka fentanylu wynosi [?]."
    assert state_after("50 mg") == (False, "")
    assert state_after("50 µg") == (True, NEW)


def test_somebody_who_has_left_the_room_sees_no_new_text(stranger, room, material, citations):
    add_cards(stranger, room, citations[:1])
    read_again(material)
    assert Card.objects.values_list("is_held", "new_reading").get() == (True, "")


def test_a_card_whose_dose_belongs_under_another_heading_is_held_until_it_is_kept(
    signed_in, student, room, material, citations
):
    card = add_cards(student, room, citations[:1]).cards.get()
    before = page_from_text(f"Dorośli\nDzieci\n{OLD}\n{NEW}", 1)
    after = page_from_text(f"# Dorośli\n{OLD}\n# Dzieci\n{NEW}", 1)
    reading_changed.send(Material, material=material, before=[before], after=[after])
    reading_changed.send(Material, material=material, before=[after], after=[after])
    held = signed_in.get(reverse("study:held")).text
    assert "they belong under: Dorośli" in held and NEW not in held
    signed_in.post(reverse("study:card_keep", args=[card.pk]))
    card.refresh_from_db()
    assert (card.is_held, card.citation.quote, card.citation.subject) == (False, OLD, "Dorośli")
    assert not card.new_subject


def test_a_held_item_is_exported_only_with_the_account(student, room, material, citations):
    deck, test = add_cards(student, room, citations), add_test(student, room, citations)
    read_again(material)
    for collection, name in ((deck, "csv"), (test, "csv"), (test, "json"), (test, "moodle")):
        text = export(collection, name).data.decode()
        assert "Karta 1" in text or "Pytanie 1?" in text
        assert "Karta 0" not in text and "Pytanie 0?" not in text
    assert b"Karta 0" in export(deck, "csv", with_held=True).data
