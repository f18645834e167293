"""Reads and writes the rows of Markdown tables."""

import re
from collections.abc import Iterable, Sequence

_BAR = re.compile(r"(?<!\\)\|")
_RULE_CELL = re.compile(r":?-+:?")


def is_row(line: str) -> bool:
    return line.lstrip().startswith("|")


def is_rule(line: str) -> bool:
    """Tells whether the line is the "|---|---|" under a header. "| - | - |" is a row of dashes."""
    if "|" not in line or ("--" not in line and ":" not in line and " " in line.strip()):
        return False
    return all(map(_RULE_CELL.fullmatch, cells_of(line)))


def cells_of(row: str) -> list[str]:
    """Returns the row's stripped cells. The outer bars are optional, and an escaped bar is text."""
    cells = _BAR.split(row.strip().removeprefix("|"))
    if len(cells) > 1 and not cells[-1]:
        cells.pop()
    return [cell.strip().replace("\\|", "|") for cell in cells]


def write_row(cells: Iterable[str]) -> str:
    """Writes the cells between bars. A bar in a cell becomes "¦", so nothing needs escaping."""
    return "| " + " | ".join(cell.replace("|", "¦").replace("\n", " ") for cell in cells) + " |"


def write_table(rows: Sequence[Sequence[str]]) -> str:
    """Writes a table with the first row as its header, filling short rows with empty cells."""
    width = max(map(len, rows))
    header, *body = (write_row([*row, *[""] * (width - len(row))]) for row in rows)
    return "\n".join([header, "|---" * width + "|", *body])
