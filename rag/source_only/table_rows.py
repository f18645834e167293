"""Quotes a table's row under the table's first row: a dose means nothing without its column."""

from collections.abc import Callable
from itertools import takewhile

from resources.citations.text import escaped
from resources.passages import Passage
from resources.search.query import content_words, words_found_in
from resources.search.snippets import Excerpt, excerpt_at
from resources.text.tables import cells_of, find_tables, is_row, is_rule, write_table


def listing_rows(query: str, passage: Passage) -> list[Excerpt]:
    """Every row of a table whose first column lists what is asked for, and nothing narrower."""
    words = content_words(query)
    for header, *rows in find_tables(passage.text):
        subject = cells_of(header[0])[0]
        is_ruled = rows and is_rule(passage.text[header.end() : rows[0].start()])
        is_asked = words_found_in(words, f"{subject} {passage.heading}") == words
        if is_ruled and is_asked and words_found_in(words, subject):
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
    rows = []
    for row, mark in ({top: ""} | markers_by_row).items():
        *cells, last = (escaped(cell.replace("**", "")) for cell in cells_of(row))
        rows.append([*cells, last + mark])
    return write_table(rows)
