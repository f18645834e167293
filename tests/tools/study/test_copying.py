from django.urls import reverse

from tests.support.people import client_of
from tests.support.reviewing import DOSE, add_deck, add_test, shared_room
from tools.study import editing


def test_a_member_copies_a_shared_test_or_deck_and_cannot_take_it(student, stranger):
    group, client = shared_room(student, stranger, "editor"), client_of(stranger)
    test, deck = add_test(student, group, [DOSE]), add_deck(student, group)
    for kind, source in (("test", test), ("deck", deck)):
        editing.share(student, source, group.pk)
        taking = client.post(reverse(f"study:{kind}_change", args=[source.pk]), {"title": "Mój"})
        assert taking.status_code == 403
        copy = client.post(reverse(f"study:{kind}_copy", args=[source.pk])).url
        assert client_of(student).get(copy).status_code == 404

    asked = ("stem", "options", "correct", "source")
    assert (
        stranger.tests.get().questions.values(*asked).get() == test.questions.values(*asked).get()
    )
    student.delete()
    card = stranger.decks.get().cards.get()
    assert (card.back, card.citation) == ("500 mg", DOSE)
