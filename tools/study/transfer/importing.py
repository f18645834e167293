"""Brings in a file of questions or cards. Importing it again makes no copies."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import IO
from uuid import UUID

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _
from rapidfuzz import fuzz

from resources.citations.citation import Status
from resources.extraction.formats.plain import decode
from resources.models import Room
from tools.study.formats.card_tables import CardTable, read_cards
from tools.study.formats.wolfmed_json import Bank, Rejected, question_json, read_questions
from tools.study.models import Card, Deck, Origin, Question, Test
from tools.study.quota import check_item_limit
from tools.study.saving import NewQuestion, fill_question, new_card, short_name
from wolfmed.accounts.models import User
from wolfmed.errors import LimitExceeded, UserError
from wolfmed.text import storable

# Ample for the most questions that an import can hold, and small enough to parse in memory.
MAX_IMPORT_MB = 50
_CONTENT = ["stem", "options", "correct", "explanation", "category", "course", "source"]
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)
_MIN_SIMILARITY_PERCENT = 85


@dataclass(frozen=True)
class Imported:
    # None if nothing in the file could be used.
    collection: Test | Deck | None
    rejected: list[Rejected]
    added: int = 0
    updated: int = 0
    unchanged: int = 0


def read_within_limit(file: IO[bytes]) -> bytes:
    data = file.read(MAX_IMPORT_MB * 1024 * 1024 + 1)
    if len(data) > MAX_IMPORT_MB * 1024 * 1024:
        message = _("A file of questions or cards can have at most %(limit)s MB.")
        raise LimitExceeded(message % {"limit": MAX_IMPORT_MB})
    if not data.strip():
        raise UserError(_("The file is empty."))
    return data


def import_file(*, user: User, room: Room, name: str, file: IO[bytes]) -> Imported:
    path = PurePath(name)
    title = short_name(path.stem) or _("Imported")
    if path.suffix.lower() == ".json":
        return _import_questions(user, room, title, read_questions(read_within_limit(file)))
    if path.suffix.lower() in (".csv", ".tsv", ".txt"):
        text = decode(read_within_limit(file))
        if text is None:
            raise UserError(_("This file is not text. Save it as CSV and try again."))
        return _import_cards(user, room, title, read_cards(storable(text)))
    raise UserError(_("Import questions from a .json file, or cards from .csv, .tsv or .txt."))


def _lock_imports(user: User) -> None:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)


@transaction.atomic
def _import_questions(user: User, room: Room, title: str, bank: Bank) -> Imported:
    """Updates in place the questions whose ids the student has, and adds the rest beside them."""
    if not bank.records:
        return Imported(None, bank.rejected)
    _lock_imports(user)
    known = _known_questions(user, {record.id: record.question for record in bank.records})
    homes = user.tests.filter(pk__in={question.test_id for question in known.values()})
    if len(known) < len(bank.records):
        homes = homes.filter(origin=Origin.IMPORTED)
    test = homes.order_by("created_at").first() or user.tests.create(
        room=room, title=title, origin=Origin.IMPORTED
    )
    start = test.questions.aggregate(last=Max("position", default=-1))["last"] + 1
    added: list[Question] = []
    updated = 0
    for record in bank.records:
        if question := known.get(record.id):
            before = question_json(question)
            # A file older than the student's own correction must not undo it.
            is_stale = question.updated_at and not (
                record.updated_at and record.updated_at >= question.updated_at
            )
            new = _with_its_source(record.question, question)
            if not is_stale and question_json(fill_question(question, new)) != before:
                question.updated_at = record.updated_at
                question.save(update_fields=[*_CONTENT, "source_uri", "updated_at"])
                updated += 1
        else:
            question = Question(test=test, position=start + len(added), outside_id=record.id)
            question.created_at = record.created_at or question.created_at
            question.updated_at = record.updated_at
            added.append(fill_question(question, record.question))
    check_item_limit(user, len(added))
    Question.objects.bulk_create(added, batch_size=1000)
    return Imported(test, bank.rejected, len(added), updated, len(known) - updated)


def _known_questions(user: User, given: dict[str, NewQuestion]) -> dict[str, Question]:
    """Returns the student's questions that have the given ids.

    Unrelated banks all have an id "1", so such ids count only in a test like the file.
    """
    own = Question.objects.filter(test__owner=user, outside_id__in=list(given))
    by_test: dict[UUID, list[Question]] = defaultdict(list)
    for question in own.order_by("test__created_at"):
        by_test[question.test_id].append(question)
    matches: list[tuple[float, Question]] = []
    for questions in by_test.values():
        share = sum(_similarity(each, given[each.outside_id]) for each in questions) / len(
            questions
        )
        matches += [(share, q) for q in questions if share >= 0.5 or _UUID.fullmatch(q.outside_id)]
    # Where two tests have an id, the one more like the file comes last and wins.
    matches.sort(key=lambda match: match[0])
    return {question.outside_id: question for _share, question in matches}


def _similarity(question: Question, new: NewQuestion) -> float:
    """Returns 1 for the same stem, a half for what may be a correction of it, and otherwise 0."""
    if question.stem == new.stem:
        return 1
    has_same_options = len(new.options) > 2 and question.options == list(new.options)
    shares_options = 2 * len(set(question.options) & set(new.options)) >= len(new.options)
    is_reworded = shares_options and fuzz.ratio(question.stem, new.stem) >= _MIN_SIMILARITY_PERCENT
    return 0.5 if has_same_options or is_reworded else 0


def _with_its_source(new: NewQuestion, question: Question) -> NewQuestion:
    """Gives an unchanged question back its status, and its source if the file has dropped it."""
    asked = (question.stem, question.options, tuple(question.correct))
    own = question.citation and replace(question.citation, status=Status.UNCHECKED, reason="")
    is_same_source = (new.citation, new.explanation) in ((None, ""), (own, question.explanation))
    if not is_same_source or (new.stem, list(new.options), new.correct) != asked:
        return new
    return replace(new, citation=question.citation, explanation=question.explanation)


@transaction.atomic
def _import_cards(user: User, room: Room, title: str, table: CardTable) -> Imported:
    """Adds the cards that the student does not have word for word, as cards have no ids."""
    if not table.cards:
        return Imported(None, table.rejected)
    _lock_imports(user)
    own = Card.objects.filter(deck__owner=user).values_list("front", "back", "deck")
    homes = {(front, back): deck for front, back, deck in own}
    fresh = [card for card in dict.fromkeys(table.cards) if (card.front, card.back) not in homes]
    if fresh:
        same_file = user.decks.filter(title=title, origin=Origin.IMPORTED).first()
        deck = same_file or user.decks.create(room=room, title=title, origin=Origin.IMPORTED)
    else:
        deck = user.decks.get(pk=homes[table.cards[0].front, table.cards[0].back])
    start = deck.cards.aggregate(last=Max("position", default=-1))["last"] + 1
    cards = [new_card(deck, position, card) for position, card in enumerate(fresh, start)]
    check_item_limit(user, len(cards))
    Card.objects.bulk_create(cards, batch_size=1000)
    return Imported(deck, table.rejected, len(fresh), unchanged=len(table.cards) - len(fresh))
