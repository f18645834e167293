"""Reads the form that `writer` writes back into blocks.

Earlier versions stored pages in it, and quotes are kept in it.
"""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile

from resources.blocks.model import Block, Kind, Page, Runs
from resources.blocks.runs import plain, row
from resources.text.lists import depth_of
from resources.text.tables import cells_of, is_row, is_rule

_HEADING = re.compile(r"(#{1,6}) +(\S.*)")
_FENCE = "```"
# Gives each page's tables numbers of their own.
_MAX_TABLES_A_PAGE = 10_000


def page_from_text(
    text: str,
    number: int | None = None,
    label: str = "",
    *,
    is_slide: bool = False,
    read_runs: Callable[[str], Runs] = plain,
) -> Page:
    """Returns the page's blocks. `read_runs` reads a line's words, which are plain by default."""
    blocks = _blocks(iter(text.split("\n")), (number or 0) * _MAX_TABLES_A_PAGE, read_runs)
    return Page(list(blocks), number, label, is_slide)


def _blocks(lines: Iterator[str], table: int, read_runs: Callable[[str], Runs]) -> Iterator[Block]:
    for line in lines:
        words = line.strip()
        if is_row(words):
            if not is_rule(words):
                yield row(map(read_runs, cells_of(words)), table + 1)
            continue
        table += 1
        if words.startswith(_FENCE) and words.count(_FENCE) == 1:
            code = takewhile(lambda each: not each.startswith(_FENCE), lines)
            yield Block(Kind.CODE, plain("\n".join(code)))
        elif heading := _HEADING.fullmatch(words):
            yield Block(Kind.HEADING, read_runs(heading[2]), level=len(heading[1]))
        elif words.startswith("- "):
            yield Block(Kind.ITEM, read_runs(words[2:].lstrip()), level=depth_of(line), marker="-")
        elif words:
            yield Block(Kind.PARAGRAPH, read_runs(words))
