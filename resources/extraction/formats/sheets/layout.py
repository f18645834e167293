"""Finds the titles and tables on a sheet, which states neither."""

import re
from collections.abc import Iterator
from itertools import groupby

from resources.blocks.model import Block, Kind, Style
from resources.blocks.runs import is_all
from resources.extraction.formats.common.findings import Findings
from resources.extraction.formats.common.tables import Grid, GridCell, table_blocks

_MAX_TITLE_WORDS = 10


def sheet_blocks(grid: Grid, findings: Findings) -> list[Block]:
    """Returns the blocks of a grid whose rows are of one length. Empty rows alone end nothing."""
    blocks: list[Block] = []
    for rows in _stacked_tables(grid):
        for table in _side_by_side(rows):
            body = next((at for at, row in enumerate(table) if not _is_alone(row)), len(table))
            titles = [block for row in table[:body] for cell in _filled(row) for block in cell]
            if titles and body < len(table) and _is_title(titles[0]):
                titles[0] = Block(Kind.HEADING, titles[0].runs, level=2)
            elif blocks:
                blocks.append(Block(Kind.HEADING, level=2))
            blocks += titles + table_blocks(table[body:], findings)
    return blocks


def _stacked_tables(grid: Grid) -> Iterator[Grid]:
    """Yields the rows in groups. After a gap, a title or a new header starts another table."""
    rows: Grid = []
    for is_filled, grouped in groupby(grid, key=any):
        group = list(grouped)
        if not is_filled:
            continue
        if rows and not _is_alone(rows[-1]) and _starts_table(group[0], rows[-1]):
            yield rows
            rows = []
        rows += group
    if rows:
        yield rows


def _starts_table(row: list[GridCell], above: list[GridCell]) -> bool:
    is_bold, was_bold = (
        all(is_all(cell[0].runs, Style.BOLD) for cell in _filled(each)) for each in (row, above)
    )
    return _is_alone(row) or (is_bold and not was_bold) or _has_number(above) > _has_number(row)


def _side_by_side(rows: Grid) -> Iterator[Grid]:
    """Yields the tables between empty columns, if each starts with a column of names."""
    columns = [list(column) for column in zip(*rows, strict=True)]
    groups = [list(group) for is_filled, group in groupby(columns, key=any) if is_filled]
    are_apart = all(len(group) > 1 and not _has_number(group[0]) for group in groups)
    if len(groups) == 1 or not are_apart or not all(any(map(_has_number, g)) for g in groups):
        yield rows
        return
    for group in groups:
        yield [list(row) for row in zip(*group, strict=True) if any(row)]


def _filled(row: list[GridCell]) -> list[GridCell]:
    return list({id(cell): cell for cell in row if cell}.values())


def _is_alone(row: list[GridCell]) -> bool:
    return len(_filled(row)) == 1


def _has_number(cells: list[GridCell]) -> bool:
    return any(re.search(r"\d", block.text) for cell in cells for block in cell)


def _is_title(block: Block) -> bool:
    return block.kind == Kind.PARAGRAPH and 0 < len(block.text.split()) <= _MAX_TITLE_WORDS
