"""Cards from CSV or TSV, as Anki and spreadsheets save them."""

import csv
import html
import re
from collections import Counter
from dataclasses import dataclass, field
from io import StringIO
from itertools import islice, takewhile

import nh3
from django.conf import settings
from django.utils.translation import gettext as _

from tools.study.formats.spreadsheet import NOT_TEXT_TO_EXCEL
from tools.study.formats.wolfmed_json import MAX_TEXT_CHARS, Rejected
from tools.study.saving import NewCard
from wolfmed.errors import LimitExceeded, UserError
from wolfmed.text import fold

# In order of trust: Polish text is full of commas, as in "0,5 mg".
_SEPARATORS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ","}
_FRONT_NAMES = {"front", "question", "term", "przod", "awers", "pytanie", "pojecie", "termin"}
_BACK_NAMES = {"back", "answer", "definition", "tyl", "rewers", "odpowiedz", "definicja"}
_SETTING = re.compile(r'"?(?:#([a-z ]+):|(sep)=)(.+?)"?\s*$', re.I)
_SAMPLE_ROWS = 200
_RAISED = re.compile(r"<(sup|sub)>(.*?)</\1>", re.I)
_SMALL = {
    "sup": str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"),
    "sub": str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋"),
}

Row = tuple[int, list[str]]


@dataclass(frozen=True)
class CardTable:
    cards: list[NewCard] = field(default_factory=list)
    rejected: list[Rejected] = field(default_factory=list)


def read_cards(text: str) -> CardTable:
    """A rejected row's index counts the file's rows from 0."""
    lines = StringIO(text, newline="").readlines()
    given = list(takewhile(bool, map(_SETTING.match, lines)))
    options = {(found[1] or found[2]).lower(): found[3] for found in given if found}
    body = lines[len(given) :]
    named = options.get("separator") or options.get("sep") or ""
    separator = _SEPARATORS.get(named.lower()) or (named if len(named) == 1 else _likeliest(body))
    rows = _rows(body, separator, settings.WOLFMED_MAX_IMPORT_QUESTIONS + _SAMPLE_ROWS)
    rows, (front, back), width = _table(rows, options)
    if len(rows) > (limit := settings.WOLFMED_MAX_IMPORT_QUESTIONS):
        message = _("An import can hold at most %(limit)s questions or cards. Split the file.")
        raise LimitExceeded(message % {"limit": limit})

    table, is_html = CardTable(), options.get("html", "").lower() == "true"
    for index, cells in rows:
        padded = [*cells, *[""] * (max(front, back) + 1)]
        sides = _plain(padded[front], is_html), _plain(padded[back], is_html)
        if reason := _fault(sides, any(cells[width:]), separator):
            table.rejected.append(Rejected(len(given) + index, reason))
        else:
            table.cards.append(NewCard(*sides))
    return table


def _fault(sides: tuple[str, str], overflows: bool, separator: str) -> str:
    if overflows:
        # Most likely "0,5 mg" cut in two, which must not become a card that says "0".
        message = _("The row has more columns than the others. Put text with “%(mark)s” in quotes.")
        return message % {"mark": separator}
    if not all(sides):
        return _("A side of the card has no text.")
    if max(map(len, sides)) > MAX_TEXT_CHARS:
        return _("A text is over %(limit)s characters long.") % {"limit": MAX_TEXT_CHARS}
    return ""


def _rows(lines: list[str], separator: str, most: int) -> list[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")
    stripped = ((index, [cell.strip() for cell in cells]) for index, cells in enumerate(reader))
    try:
        return list(islice(((index, cells) for index, cells in stripped if any(cells)), most))
    except csv.Error:
        message = _("Line %(line)s cannot be read. Check that its quotation marks are closed.")
        raise UserError(message % {"line": reader.line_num}) from None


def _likeliest(lines: list[str]) -> str:
    for separator in _SEPARATORS.values():
        widths = [sum(map(bool, cells)) for _index, cells in _rows(lines, separator, _SAMPLE_ROWS)]
        # Titles above the table do not count against it.
        table = widths[next((n for n, width in enumerate(widths[:5]) if width > 1), 0) :]
        if 2 * sum(width > 1 for width in table) > len(table):
            return separator
    raise UserError(_("The file needs two columns, split by tabs, semicolons or commas."))


def _table(rows: list[Row], options: dict[str, str]) -> tuple[list[Row], tuple[int, int], int]:
    """The rows below any title and header, the columns of the two sides, and the usual width."""
    for start, (_index, cells) in enumerate(rows[:10]):
        names = [fold(cell).strip(":") for cell in cells]
        front = next((n for n, name in enumerate(names) if name in _FRONT_NAMES), None)
        back = next((n for n, name in enumerate(names) if name in _BACK_NAMES), None)
        if front is not None and names[front + 1 : front + 3] == ["a", "b"]:
            raise UserError(_("This is a table of test questions. Import the test as JSON."))
        if front is not None and back is not None:
            return [row for row in rows[start + 1 :] if row[1] != cells], (front, back), len(cells)
    first = next((n for n, (_index, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), None)
    if first is None:
        raise UserError(_("The file needs two columns, split by tabs, semicolons or commas."))
    rows = rows[first:]
    widths = Counter(len(cells) for _index, cells in rows if len(cells) > 1)
    width = min(widths, key=lambda each: (-widths[each], each))
    # Anki says which columns hold its own data, counting from 1.
    taken = {value for name, value in options.items() if name.endswith(" column")}
    filled = (n for n in range(width) if any(cells[n : n + 1] != [""] for _index, cells in rows))
    columns = [n for n in filled if str(n + 1) not in taken]
    if len(columns) < 2:
        raise UserError(_("The file needs two columns, split by tabs, semicolons or commas."))
    return rows, (columns[0], columns[1]), width


def _plain(cell: str, is_html: bool) -> str:
    if is_html:
        cell = _RAISED.sub(_in_small_figures, re.sub(r"<(?:br|div|p|li)\b[^<>]*>", "\n", cell))
        cell = html.unescape(nh3.clean(cell, tags=set())).replace("\xa0", " ")
    was_defused = cell.startswith("'") and NOT_TEXT_TO_EXCEL.match(cell[1:])
    return (cell[1:] if was_defused else cell).strip()


def _in_small_figures(found: re.Match[str]) -> str:
    """Dropping the tags alone would turn ten to the ninth into 109."""
    return found[2].translate(_SMALL[found[1].lower()])
