"""Ties a document's outline to its passages."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from resources.extraction.result import OutlineEntry
from resources.index.splitting import Heading, Piece
from resources.text.words import words_of


class Chapter(NamedTuple):
    title: str
    level: int
    page: int | None
    # Of its first passage.
    position: int


def chapters_of(
    outline: Sequence[OutlineEntry], headings: Sequence[Heading], pieces: Sequence[Piece]
) -> list[Chapter]:
    """The file's own outline or, where that names no pages, the headings of the text."""
    paged = [(entry, entry.page) for entry in outline if entry.page is not None]
    if not paged:
        return [Chapter(each.title, each.level, each.page, each.position) for each in headings]
    on_page: defaultdict[int | None, list[Heading]] = defaultdict(list)
    for heading in headings:
        on_page[heading.page].append(heading)
    pages = [piece.blocks[0].locator.page or 0 for piece in pieces]
    chapters = []
    for entry, page in paged:
        same = (each.position for each in on_page[page] if _alike(each.title, entry.title))
        position = next(same, bisect_left(pages, page))
        chapters.append(Chapter(entry.title, entry.level, page, position))
    return chapters


def _alike(heading: str, title: str) -> bool:
    # One of the two often lacks the number: "3.1 Neurony" and "Neurony".
    shorter, longer = sorted((words_of(heading), words_of(title)), key=len)
    return bool(shorter) and longer[-len(shorter) :] == shorter
