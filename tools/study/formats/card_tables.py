"""Cards from CSV or TSV, as Anki and spreadsheets save them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from io import StringIO
from itertools import islice, takewhile
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from resources.text.units import read_unit
from tools.study.formats.anki_text import without_cloze, without_html
from tools.study.formats.spreadsheet import NOT_TEXT_TO_EXCEL
from tools.study.formats.wolfmed_json import MAX_TEXT_CHARS, Rejected, too_many_to_import
from tools.study.saving import NewCard
from wolfmed.errors import UserError
from wolfmed.text import fold

# In order of trust: Polish text is full of commas, as in "0,5 mg".
_SEPARATORS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ","}
_FRONT_NAMES = {"front", "question", "term", "przod", "awers", "pytanie", "pojecie", "termin"}
_BACK_NAMES = {"back", "answer", "definition", "tyl", "rewers", "odpowiedz", "definicja"}
_BACK_NAMES |= {"correct answer", "poprawna odpowiedz", "prawidlowa odpowiedz"}
_OPTION_NAME = r"(?:odp\w*|opcja|wariant|option|answer|choice)?[ ._]*"
_OPTION_NAMES = re.compile(rf"\0{_OPTION_NAME}[a1][.)]?\0{_OPTION_NAME}[b2][.)]?(?:\0|\Z)")
_SETTING = re.compile(r'"?(?:#([a-z ]+):|(sep)=)(.+?)"?\s*$', re.I)
_SAMPLE_ROWS = 200
_MAX_LINES_PER_CARD = 60
# Inside a cell, this shows that the row was split by the wrong separator.
_START_OF_QUOTED_CELL = re.compile(r'[\t;|,](?:"| "[^"]*\Z)')
_AROUND_A_COMMA = re.compile(r"(?<!\d)(?=(\d+,\d+))")
# Not the end of a name such as "B12".
_SPLIT_DECIMAL = re.compile(r"(?<![A-Z\d])\d+\0\d+")

Row = tuple[int, list[str]]


@dataclass(frozen=True)
class CardTable:
    cards: list[NewCard] = field(default_factory=list)
    rejected: list[Rejected] = field(default_factory=list)


def read_cards(text: str) -> CardTable:
    """Reads the cards in a table. A rejected row's index counts the file's rows from 0."""
    max_lines = _MAX_LINES_PER_CARD * settings.WOLFMED_MAX_IMPORT_QUESTIONS
    lines = list(islice(StringIO(text, newline=""), max_lines + 1))
    if len(lines) > max_lines:
        raise too_many_to_import()
    given = list(takewhile(bool, map(_SETTING.match, lines)))
    options = {(found[1] or found[2]).lower(): found[3] for found in given if found}
    body = lines[len(given) :]
    named = options.get("separator") or options.get("sep") or ""
    separator = _SEPARATORS.get(named.lower()) or (
        named if len(named) == 1 else _guess_separator(body)
    )
    most = settings.WOLFMED_MAX_IMPORT_QUESTIONS + _SAMPLE_ROWS
    rows = list(islice(_rows(body, separator, skipped=len(given)), most))
    has_header = bool(_header(rows))
    rows, (front, back), width = _table(rows, options)
    if len(rows) > settings.WOLFMED_MAX_IMPORT_QUESTIONS:
        raise too_many_to_import()

    cut = (
        _rows_with_split_decimals(rows, text, (front, back), has_header)
        if separator == ","
        else set()
    )
    table, is_html = CardTable(), options.get("html", "").lower() == "true"
    for index, cells in rows:
        padded = [*cells, *[""] * (max(front, back) + 2)]
        answer = _with_unit(_plain(padded[back], is_html), padded[back + 1])
        sides = without_cloze(_plain(padded[front], is_html), answer)
        if reason := _rejection_reason(sides, index in cut or any(cells[width:]), separator):
            table.rejected.append(Rejected(index, reason))
        else:
            table.cards.append(NewCard(*sides))
    return table


def _rows_with_split_decimals(
    rows: list[Row], text: str, sides: tuple[int, int], has_header: bool
) -> set[int]:
    """Returns the rows in which the comma after a side may be a decimal one, as in "0,5 mg"."""
    written = set(_AROUND_A_COMMA.findall(text))
    cut = set()
    for side in sides:
        following = ("".join(cells[side + 1 : side + 2]) for _index, cells in rows)
        # A named column of whole numbers, such as pages.
        if has_header and len(rows) > 1 and all(map(str.isdecimal, following)):
            continue
        for index, cells in rows:
            found = _SPLIT_DECIMAL.search("\0".join(cells[side : side + 2]))
            if found and found[0].replace("\0", ",") in written:
                cut.add(index)
    return cut


def _with_unit(answer: str, next_cell: str) -> str:
    """Appends a unit that has a column of its own, as a dose means nothing without it."""
    unit, end = read_unit(next_cell, 0)
    is_unit = unit and end == len(next_cell)
    return f"{answer} {next_cell}" if answer[-1:].isdigit() and is_unit else answer


def _rejection_reason(sides: tuple[str, str], overflows: bool, separator: str) -> str:
    if overflows:
        # Most likely "0,5 mg" cut in two, which must not become a card that says "0".
        message = _("The row has too many columns. Put text with “%(mark)s” in quotes.")
        return message % {"mark": separator}
    if not all(sides):
        return _("A side of the card has no text.")
    if max(map(len, sides)) > MAX_TEXT_CHARS:
        return _("A text is over %(limit)s characters long.") % {"limit": MAX_TEXT_CHARS}
    return ""


def _rows(lines: list[str], separator: str, *, skipped: int = 0) -> Iterator[Row]:
    dialect: dict[str, Any] = {"delimiter": separator, "skipinitialspace": separator != " "}
    reader, start = csv.reader(lines, **dialect), 0
    try:
        for index, cells in enumerate(reader, skipped):
            # A quotation mark left open would swallow the cards below it.
            if reader.line_num > start + 1:
                next(csv.reader(lines[start : reader.line_num], strict=True, **dialect))
            start = reader.line_num
            if any(stripped := [cell.strip() for cell in cells]):
                yield index, stripped
    except csv.Error:
        message = _("Line %(line)s cannot be read. Check that its quotation marks are closed.")
        raise UserError(message % {"line": skipped + start + 1}) from None


def _guess_separator(lines: list[str]) -> str:
    """Returns the separator that gives a header, or the most trusted that splits rows cleanly."""
    samples = {separator: _sample(lines, separator) for separator in _SEPARATORS.values()}
    fitting = [each for each, rows in samples.items() if _header(rows)]
    fitting = fitting or [each for each, rows in samples.items() if _is_table(rows)]
    if not fitting:
        raise _needs_two_columns()
    return min(fitting, key=lambda each: _cuts_quoted_cells(samples[each]))


def _sample(lines: list[str], separator: str) -> list[Row]:
    """Returns the first rows, up to an open quotation mark, which may mean a wrong separator."""
    rows: list[Row] = []
    with suppress(UserError):
        rows.extend(islice(_rows(lines, separator), _SAMPLE_ROWS))
    return rows


def _is_split(cells: list[str], count_empty: bool = False) -> bool:
    return sum(count_empty or bool(cell) for cell in cells) > 1


def _is_table(rows: list[Row]) -> bool:
    is_split = [_is_split(cells) for _index, cells in rows]
    # Titles above the table do not count against it.
    table = is_split[is_split.index(True) :] if any(is_split[:5]) else is_split
    return 2 * sum(table) > len(table)


def _cuts_quoted_cells(rows: list[Row]) -> bool:
    return any(_START_OF_QUOTED_CELL.search(cell) for _index, cells in rows for cell in cells)


def _needs_two_columns() -> UserError:
    return UserError(_("The file needs two columns, split by tabs, semicolons or commas."))


def _header(rows: list[Row]) -> tuple[int, int, int] | None:
    """Returns the header's place among the rows, and the columns of the two sides."""
    for place, (_index, cells) in enumerate(rows[:10]):
        names = [fold(cell).strip(":") for cell in cells]
        front = next((n for n, name in enumerate(names) if name in _FRONT_NAMES), None)
        back = next((n for n, name in enumerate(names) if name in _BACK_NAMES), None)
        if front is not None and _OPTION_NAMES.search("\0".join(names[front:])):
            raise UserError(_("This is a table of test questions. Import the test as JSON."))
        if front is not None and back is not None:
            return place, front, back
    return None


def _table(rows: list[Row], options: dict[str, str]) -> tuple[list[Row], tuple[int, int], int]:
    """Returns the rows below any title and header, the two sides' columns and the usual width."""
    if header := _header(rows):
        place, front, back = header
        names = rows[place][1]
        return [row for row in rows[place + 1 :] if row[1] != names], (front, back), len(names)
    # Anki writes no titles, and the second field of its cloze notes is mostly empty.
    is_from_anki = "separator" in options
    split = (n for n, (_index, cells) in enumerate(rows) if _is_split(cells, is_from_anki))
    first = next(split, None)
    if first is None:
        raise _needs_two_columns()
    rows = rows[first:]
    widths = Counter(len(cells) for _index, cells in rows if len(cells) > 1)
    width = min(widths, key=lambda each: (-widths[each], each))
    # Anki says which columns hold its own data, counting from 1.
    taken = {value for name, value in options.items() if name.endswith(" column")}
    filled = (n for n in range(width) if any(cells[n : n + 1] != [""] for _index, cells in rows))
    columns = [n for n in (range(width) if is_from_anki else filled) if str(n + 1) not in taken]
    if len(columns) > 2 and _counts_rows(rows, columns[0]):
        del columns[0]
    if len(columns) < 2:
        raise _needs_two_columns()
    return rows, (columns[0], columns[1]), width


def _counts_rows(rows: list[Row], column: int) -> bool:
    numbers = ["".join(cells[column : column + 1]).rstrip(".") for _index, cells in rows]
    return len(rows) > 1 and numbers == [str(n + 1) for n in range(len(rows))]


def _plain(cell: str, is_html: bool) -> str:
    cell = without_html(cell) if is_html else cell
    was_defused = cell.startswith("'") and NOT_TEXT_TO_EXCEL.match(cell[1:])
    return (cell[1:] if was_defused else cell).strip()
