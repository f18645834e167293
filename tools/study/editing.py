"""Changes that a student makes to their own tests and decks."""

from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import Max
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from resources.access import access_room, personal_room
from resources.models.rooms import Room, membership_ended
from resources.text.quantities import unsupported_quantities
from tools.study.models import Card, Deck, Question, Test
from tools.study.quota import check_item_limit
from tools.study.review.holding import release
from tools.study.saving import NewQuestion, fill_question, short_name
from wolfmed.accounts.models import User
from wolfmed.errors import UserError
from wolfmed.text import storable

MAX_REASON_CHARS = 500


def rename(collection: Test | Deck, title: str) -> None:
    if not short_name(title):
        raise UserError(_("Give it a name."))
    collection.title = short_name(title)
    collection.save(update_fields=["title"])


def share(user: User, collection: Test | Deck, room_id: str) -> None:
    """Shares the collection with the members of that room or, given no room, with nobody."""
    if room_id:
        collection.room = access_room(user, room_id)
    collection.is_shared = bool(room_id)
    collection.save(update_fields=["room", "is_shared"])


@receiver(membership_ended)
def stop_sharing(user: User, room: Room, **details: Any) -> None:
    """Unshares a former member's tests and decks, or she could go on writing to the room."""
    user.tests.filter(room=room).update(is_shared=False)
    user.decks.filter(room=room).update(is_shared=False)


@transaction.atomic
def copy_collection(user: User, source: Test | Deck) -> Test | Deck:
    """Makes the user a private copy of a test or deck that they can read."""
    fields = {name: getattr(source, name) for name in ("title", "origin", "model_name")}
    fields |= {"owner": user, "room": personal_room(user)}
    if isinstance(source, Deck):
        deck, cards = Deck.objects.create(**fields), list(source.cards.all())
        check_item_limit(user, len(cards) or 1)
        for card in cards:
            card.pk, card.deck = uuid4(), deck
        Card.objects.bulk_create(cards)
        return deck
    test, questions = Test.objects.create(kind=source.kind, **fields), list(source.questions.all())
    check_item_limit(user, len(questions) or 1)
    for question in questions:
        # With an id of its own in files, so that importing one never changes two questions.
        question.pk, question.test = uuid4(), test
        question.outside_id = str(question.pk)
    Question.objects.bulk_create(questions)
    return test


def add_question(test: Test, new: NewQuestion) -> Question:
    check_item_limit(test.owner, 1)
    last = test.questions.aggregate(last=Max("position"))["last"]
    question = fill_question(Question(test=test, position=0 if last is None else last + 1), new)
    question.save()
    return question


@transaction.atomic
def edit_question(question: Question, new: NewQuestion) -> Question:
    fill_question(question, new).updated_at = timezone.now()
    release(question)
    question.save()
    question.reports.all().delete()
    return question


def quantities_beyond_quote(question: Question) -> list[str]:
    return (
        unsupported_quantities(question.answer, question.source["quote"]) if question.source else []
    )


def report_question(user: User, question: Question, reason: str) -> None:
    reason = " ".join(storable(reason).split())
    if not reason or len(reason) > MAX_REASON_CHARS:
        message = _("Say what is wrong, in at most %(limit)s characters.")
        raise UserError(message % {"limit": MAX_REASON_CHARS})
    question.reports.update_or_create(author=user, defaults={"reason": reason})
