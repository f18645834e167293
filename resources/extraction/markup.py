"""Writes blocks in the text form that `result` describes."""

from collections.abc import Iterable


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
            continues = block[:2] in ("- ", "| ") and block[:2] == parts[-1][:2]
            parts.append("\n" if continues else "\n\n")
        parts.append(block)
    return "".join(parts)
