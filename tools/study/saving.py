"""Saves what the tools make, and tells them what the student has already."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from resources.citations.citation import Citation
from resources.models import Room
from tools.study.models import Card, Deck, Origin, Question, Test
from tools.study.quota import check_item_limit
from wolfmed.accounts.models import User
from wolfmed.text import storable

DEFAULT_SUBJECT = "medycyna"
MAX_NAME_CHARS = 200


@dataclass(frozen=True)
class NewQuestion:
    stem: str
    options: Sequence[str]
    correct: tuple[int, ...]
    explanation: str = ""
    citation: Citation | None = None
    category: str = DEFAULT_SUBJECT
    course: str = DEFAULT_SUBJECT


@dataclass(frozen=True)
class NewCard:
    front: str
    back: str
    citation: Citation | None = None


@dataclass(frozen=True)
class EarlierItem:
    # A question's stem or a card's front.
    stem: str
    answer: str
    quote: str
    uri: str
    page: int | None


def short_name(text: str) -> str:
    return " ".join(storable(text).split())[:MAX_NAME_CHARS]


def fill_question(question: Question, new: NewQuestion) -> Question:
    question.stem, question.explanation = storable(new.stem), storable(new.explanation)
    question.options, question.correct = list(map(storable, new.options)), sorted(new.correct)
    question.category, question.course = short_name(new.category), short_name(new.course)
    question.citation = new.citation
    question.outside_id = question.outside_id or str(question.pk)
    return question


def new_card(deck: Deck, position: int, new: NewCard) -> Card:
    card = Card(deck=deck, position=position, front=storable(new.front), back=storable(new.back))
    card.citation = new.citation
    return card


@transaction.atomic
def save_test(
    *,
    user: User,
    room: Room,
    title: str,
    questions: Iterable[NewQuestion],
    origin: str,
    kind: str = Test.Kind.TEST,
    model_name: str = "",
    key: str | None = None,
) -> Test:
    if key and (saved := user.tests.filter(key=key).first()):
        return saved
    questions = list(questions)
    check_item_limit(user, 1 + len(questions))
    title = _distinct_title(title, origin, user.tests.filter(room=room))
    test = user.tests.create(kind=kind, **_collection_fields(room, title, origin, model_name, key))
    Question.objects.bulk_create(
        fill_question(Question(test=test, position=position), new)
        for position, new in enumerate(questions)
    )
    return test


@transaction.atomic
def save_deck(
    *,
    user: User,
    room: Room,
    title: str,
    cards: Iterable[NewCard],
    origin: str,
    model_name: str = "",
    key: str | None = None,
) -> Deck:
    if key and (saved := user.decks.filter(key=key).first()):
        return saved
    cards = list(cards)
    check_item_limit(user, 1 + len(cards))
    title = _distinct_title(title, origin, user.decks.filter(room=room))
    deck = user.decks.create(**_collection_fields(room, title, origin, model_name, key))
    Card.objects.bulk_create(new_card(deck, position, new) for position, new in enumerate(cards))
    return deck


def _distinct_title(title: str, origin: str, others: QuerySet[Test] | QuerySet[Deck]) -> str:
    """Numbers a generated title that is taken: "Serce (2)". An imported one is kept as it is."""
    if origin == Origin.IMPORTED:
        return title
    title = short_name(title)[: MAX_NAME_CHARS - len(" (9999)")]
    taken = set(others.filter(title__startswith=title).values_list("title", flat=True))
    numbered = (f"{title} ({number})" if number > 1 else title for number in count(1))
    return next(each for each in numbered if each not in taken)


def _collection_fields(
    room: Room, title: str, origin: str, model_name: str, key: str | None
) -> dict[str, Any]:
    names = {"title": short_name(title), "model_name": short_name(model_name)}
    return {"room": room, "origin": origin, "key": key or "", **names}


def earlier_questions(user: User, uris: Iterable[str]) -> list[EarlierItem]:
    rows = Question.objects.filter(test__owner=user, source_uri__in=list(uris))
    return [_earlier(row.stem, row.answer, row.source) for row in rows.order_by("created_at", "pk")]


def earlier_cards(user: User, uris: Iterable[str]) -> list[EarlierItem]:
    rows = Card.objects.filter(deck__owner=user, source_uri__in=list(uris))
    return [_earlier(row.front, row.back, row.source) for row in rows.order_by("created_at", "pk")]


def _earlier(stem: str, answer: str, source: Any) -> EarlierItem:
    return EarlierItem(stem, answer, source["quote"], source["uri"], source["page"])
