import io

import pytest
from django.urls import reverse

from tests.support.banks import bring_in, numbered
from tests.support.reviewing import DOSE, add_deck, add_test
from tools.study.editing import copy_collection
from tools.study.models import Card, Deck, Question, Test
from tools.study.transfer.importing import import_file
from wolfmed.errors import LimitExceeded


def stored():
    return [model.objects.count() for model in (Test, Question, Deck, Card)]


@pytest.fixture
def full(student, room, settings):
    settings.WOLFMED_MAX_STUDENT_ITEMS = 4
    return bring_in(student, numbered(1)).collection, add_deck(student, room)


def test_nothing_is_added_past_the_limit(student, room, full):
    cards = io.BytesIO(b"Dawka?;7 mg\nDroga?;doustnie\n")
    for adding in (
        lambda: copy_collection(student, full[0]),
        lambda: copy_collection(student, full[1]),
        lambda: add_test(student, room, [DOSE]),
        lambda: add_deck(student, room),
        lambda: bring_in(student, numbered(3)),
        lambda: import_file(user=student, room=room, name="leki.csv", file=cards),
    ):
        with pytest.raises(LimitExceeded, match="limit of 4 questions"):
            adding()
    assert stored() == [1, 1, 1, 1]


def test_a_refused_form_keeps_its_text_and_a_correction_is_still_saved(signed_in, full):
    test, deck = full
    card = {"front": "Droga?", "back": "doustnie"}
    question = {"stem": "Droga?", "option0": "doustnie", "option1": "inna", "correct0": "on"}
    for route, collection, form in (("card_new", deck, card), ("question_new", test, question)):
        page = signed_in.post(reverse(f"study:{route}", args=[collection.pk]), form).text
        assert "limit of 4 questions" in page and "doustnie" in page
    signed_in.post(reverse("study:card_edit", args=[deck.cards.get().pk]), card)
    assert (deck.cards.get().back, stored()) == ("doustnie", [1, 1, 1, 1])
