"""Quotes a table's row under the table's first row: a dose means nothing without its column."""

import re
from collections.abc import Callable
from itertools import takewhile

from resources.citations.text import escaped
from resources.passages import Passage
from resources.search.query import content_words, held_words
from resources.search.snippets import Excerpt, excerpt_at

_TABLE = re.compile(r"^\|(?P<subject>[^|\n]*).*\n\|[-:| ]+\n(?P<rows>(?:\|.*\n?)+)", re.M)
_ROW = re.compile(r".*\S")


def is_row(line: str) -> bool:
    return line.lstrip().startswith("|")


def listing_rows(query: str, passage: Passage) -> list[Excerpt]:
    """Every row of a table whose first column lists what is asked for, and nothing narrower."""
    words = content_words(query)
    for table in _TABLE.finditer(passage.text):
        about = f"{table['subject']} {passage.heading}"
        if held_words(words, table["subject"]) and held_words(words, about) == words:
            rows = _ROW.finditer(passage.text, *table.span("rows"))
            return [excerpt_at(passage, *row.span()) for row in rows]
    return []


def first_row(passage: Passage, start: int, passage_at: Callable[[int], Passage | None]) -> str:
    """Of the table that has a row at `start`. A long table runs through several passages."""
    lines = passage.text[:start].splitlines() + passage.text[start:].splitlines()[:1]
    top = ""
    while True:
        rows = list(takewhile(is_row, reversed(lines)))
        top = rows[-1] if rows else top
        before = passage_at(passage.position - 1) if len(rows) == len(lines) else None
        if before is None or (before.page, before.heading) != (passage.page, passage.heading):
            return top.strip()
        passage, lines = before, before.text.splitlines()


def as_table(top: str, markers_by_row: dict[str, str]) -> str:
    rows = [(_cells(row), mark) for row, mark in ({top: ""} | markers_by_row).items()]
    width = max(len(cells) for cells, _mark in rows)
    lines = [
        f"| {' | '.join(cells)}{mark}{' |' * (width - len(cells) + 1)}" for cells, mark in rows
    ]
    return "\n".join([lines[0], "|---" * width + "|", *lines[1:]])


def _cells(row: str) -> list[str]:
    cells = row.strip().removeprefix("|").removesuffix("|").split("|")
    return [escaped(cell.replace("**", "")) for cell in cells]
