"""CSV for Polish Excel: semicolons, a byte-order mark, and no cell that it would run."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from string import ascii_uppercase

from django.utils.translation import gettext as _

from resources.citations.citation import Citation
from tools.study.formats.wolfmed_json import MAX_OPTIONS
from tools.study.models import Deck, Test

# Excel would run a formula, and would show the dose "5-10", "1/2" or "2.5" as a date.
# One that the student began with an apostrophe gets another, as an import takes one off.
NOT_TEXT_TO_EXCEL = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r]|\d{1,4}(?:[-/.:]\d{1,4}){1,2}\Z)")


def spreadsheet(collection: Test | Deck) -> bytes:
    text = StringIO()
    rows = _card_rows(collection) if isinstance(collection, Deck) else _question_rows(collection)
    csv.writer(text, delimiter=";").writerows(map(_escape_for_excel, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _escape_for_excel(cell: str) -> str:
    return f"'{cell}" if NOT_TEXT_TO_EXCEL.match(cell) else cell


def _source_cells(citation: Citation | None) -> list[str]:
    return [citation.where, citation.quote] if citation else ["", ""]


def _card_rows(deck: Deck) -> Iterator[list[str]]:
    yield [_("Front"), _("Back"), _("Source"), _("Quote")]
    for card in deck.cards.all():
        yield [card.front, card.back, *_source_cells(card.citation)]


def _question_rows(test: Test) -> Iterator[list[str]]:
    letters = ascii_uppercase[:MAX_OPTIONS]
    yield [
        _("Question"),
        *letters,
        _("Key"),
        _("Explanation"),
        _("Category"),
        _("Source"),
        _("Quote"),
    ]
    for question in test.questions.all():
        yield [
            question.stem,
            *question.options,
            *[""] * (MAX_OPTIONS - len(question.options)),
            ", ".join(letters[index] for index in question.correct),
            question.explanation,
            question.category,
            *_source_cells(question.citation),
        ]
