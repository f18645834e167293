import pytest
from django.urls import reverse

from tests.support.people import client_of
from tests.support.reviewing import add_deck, press, review_page, shared_room
from tools.study import editing
from tools.study.models import Card, Grade
from tools.study.review.queue import choose_deck


@pytest.fixture
def card(student, room):
    return add_deck(student, room).cards.get()


def edit(client, card, back, query="", **more):
    address = reverse("study:card_edit", args=[card.pk]) + query
    return client.post(address, {"front": card.front, "back": back, **more})


def test_a_dose_that_the_quote_lacks_needs_a_second_yes(signed_in, card):
    assert "Save anyway" in edit(signed_in, card, "500 g").text
    assert edit(signed_in, card, "5 g", accepted="500 g").status_code == 200
    assert Card.objects.get().back == "500 mg"
    edit(signed_in, card, "500 g", accepted="500 g")
    assert "does not support these figures: 500 g" in review_page(signed_in).text


def test_only_the_owner_corrects_and_everyone_sees_it_today(signed_in, student, stranger, card):
    editing.share(student, card.deck, shared_room(student, stranger).pk)
    choose_deck(stranger, card.deck, True)
    reader = client_of(stranger)
    assert "Done for today" in press(reader, review_page(reader), Grade.EASY).text
    assert edit(reader, card, "nic").status_code == 403
    assert reader.post(reverse("study:card_delete", args=[card.pk])).status_code == 403
    assert reader.get(reverse("study:card_new", args=[card.deck_id])).status_code == 403
    edit(signed_in, card, "500 mg <b>doustnie</b>")
    page = review_page(reader)
    assert "This was corrected" in page.text
    assert "&lt;b&gt;doustnie" in page.text
    assert "This was corrected" not in press(reader, page, Grade.AGAIN).text


def test_a_blank_side_is_refused(signed_in, card):
    assert edit(signed_in, card, "  ").context["form"].errors


def test_saving_returns_only_to_this_site(signed_in, card):
    assert edit(signed_in, card, "tak", "?next=/study/review/").url == "/study/review/"
    assert edit(signed_in, card, "tak", "?next=//example.com").url == card.deck.get_absolute_url()


def test_the_deck_page_leads_to_editing_and_adding(signed_in, card):
    new = reverse("study:card_new", args=[card.deck_id])
    page = signed_in.get(card.deck.get_absolute_url()).text
    assert new in page
    assert reverse("study:card_edit", args=[card.pk]) in page
    signed_in.post(new, {"front": "Tętno?", "back": "60–100"})
    assert [each.front for each in card.deck.cards.all()] == [card.front, "Tętno?"]


def test_the_log_outlives_a_deleted_card(signed_in, student, card):
    press(signed_in, review_page(signed_in), Grade.GOOD)
    signed_in.post(reverse("study:card_delete", args=[card.pk]))
    assert "Nothing to review yet" in review_page(signed_in).text
    assert student.reviews.get().front == card.front
