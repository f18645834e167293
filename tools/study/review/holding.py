"""Holds back questions and cards whose quoted quantity, or its subject, has changed."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from resources.blocks.model import UNSURE_MARK, Page
from resources.citations.citation import Status
from resources.library.materials.signals import reading_changed
from resources.library.rereading.comparison import Comparison
from resources.models import Material
from tools.study.models import Card, Question
from wolfmed.accounts.models import User


@receiver(reading_changed)
def hold_changed(material: Material, before: list[Page], after: list[Page], **details: Any) -> None:
    """Holds the items whose quote has changed, and lets go of those whose quote is back."""
    questions = Question.objects.filter(source_uri=material.uri).select_related("test")
    cards = Card.objects.filter(source_uri=material.uri).select_related("deck")
    items: list[Question | Card] = [*questions, *cards]
    if not items:
        return
    comparison = Comparison(before, after)
    readers = {material.room.owner_id, *material.room.memberships.values_list("user", flat=True)}
    for item in items:
        if not (citation := item.citation):
            continue
        is_held, reading, subject = True, "", ""
        if item.is_held and not item.new_subject and comparison.is_restored(citation):
            is_held = False
        elif (item.is_held and not item.new_subject) or comparison.has_changed(citation):
            reading = comparison.new_reading(citation)
        elif subject := comparison.new_subject(citation):
            reading = citation.quote
        else:
            continue
        # Somebody who has left the room is shown nothing new from its files.
        if (item.test if isinstance(item, Question) else item.deck).owner_id not in readers:
            reading = subject = ""
        rows = type(item).objects.filter(pk=item.pk)
        rows.update(is_held=is_held, new_reading=reading, new_subject=subject)


def held_questions(user: User) -> QuerySet[Question]:
    return Question.objects.filter(test__owner=user, is_held=True)


def held_cards(user: User) -> QuerySet[Card]:
    return Card.objects.filter(deck__owner=user, is_held=True)


def count_held(user: User) -> int:
    questions, cards = (rows(user).order_by().values("pk") for rows in (held_questions, held_cards))
    return questions.union(cards, all=True).count()


def release(item: Question | Card) -> None:
    """Lets an edited item be studied, quoting the source as it reads now. The caller saves it.

    No second reading has seen its new words, so its citation is unchecked.
    """
    if citation := item.citation:
        is_usable = item.is_held and item.new_reading and UNSURE_MARK not in item.new_reading
        quote = item.new_reading if is_usable else citation.quote
        if item.new_subject:
            citation = replace(citation, heading=item.new_subject, subject=item.new_subject)
        item.citation = replace(citation, quote=quote, status=Status.UNCHECKED, reason="")
    item.is_held, item.new_reading, item.new_subject = False, "", ""
