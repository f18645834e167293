"""Writes blocks in the text form that `result` describes."""

from collections.abc import Iterable
from enum import IntEnum, auto

_MAX_LEVEL = 8


class Marker(IntEnum):
    """At one indent, each kind stands under the one before, as people type lists."""

    NUMBER = auto()
    SUBNUMBER = auto()
    LETTER = auto()
    BULLET = auto()

    @classmethod
    def of(cls, typed: str) -> "Marker":
        if not typed[:1].isalnum():
            return cls.BULLET
        if typed[0].islower():
            return cls.LETTER
        return cls.SUBNUMBER if "." in typed.rstrip(". ") else cls.NUMBER


class Nesting:
    """Turns a format's own measure of indentation into levels that start at 0 and skip none."""

    def __init__(self) -> None:
        self._open: list[tuple[int, Marker]] = []
        self._is_after_gap = False

    def item(self, text: str, indent: int, marker: Marker = Marker.BULLET) -> str:
        reach = (indent, Marker.NUMBER if self._is_after_gap else marker)
        self._open = [*(each for each in self._open if each < reach), (indent, marker)]
        self._is_after_gap = False
        return f"{'  ' * min(len(self._open) - 1, _MAX_LEVEL)}- {text}"

    def holds(self, indent: int) -> bool:
        """Whether something so indented would stand under an item."""
        return bool(self._open) and indent > self._open[0][0]

    def gap(self) -> None:
        """After a blank line, another marker at the same indent is another list."""
        self._is_after_gap = True

    def end(self) -> None:
        self._open = []


def heading(text: str, level: int) -> str:
    return f"{'#' * min(level, 6)} {text}"


def table_row(cells: Iterable[str]) -> str:
    # Nothing is escaped, so a bar inside a cell becomes a broken bar.
    return "| " + " | ".join(cell.replace("|", "¦") for cell in cells) + " |"


def join_blocks(blocks: Iterable[str]) -> str:
    """A blank line between blocks, but none inside a list or a table."""
    parts: list[str] = []
    for block in filter(None, blocks):
        if parts:
            opening = block.lstrip(" ")[:2]
            continues = opening in ("- ", "| ") and opening == parts[-1].lstrip(" ")[:2]
            parts.append("\n" if continues else "\n\n")
        parts.append(block)
    return "".join(parts)
