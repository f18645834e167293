"""Puts the cells of a table with no grid into rows, and repeats merged cells over their spans."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from resources.blocks.recognition.tables import is_total
from resources.extraction.pdf.layout.bands import Extent, extent_of
from resources.extraction.pdf.shapes import CellLines, Rule, Table


def rows_of(columns: list[list[CellLines]]) -> Table:
    """Returns the rows, given each column's cells from the top down."""
    heights = [_height(cell) for cell in max(columns, key=len)]
    pitch = min((below[0] - above[1] for above, below in pairwise(heights)), default=0)
    for cell in (cell for column in columns for cell in column):
        if not _rows_met(cell, heights, pitch):
            heights = sorted([*heights, _height(cell)])
    table: Table = [[[] for _ in columns] for _ in heights]
    for place, column in enumerate(columns):
        for cell in column:
            for at in _rows_met(cell, heights, pitch):
                table[at][place] = table[at][place] + cell if table[at][place] else cell
    if not all(row[0] for row in table[1:]):
        _span_labels(table, columns[0], heights)
    return table


def _height(cell: CellLines) -> Extent:
    return cell[0].baseline, cell[-1].baseline


def _rows_met(cell: CellLines, heights: list[Extent], pitch: float) -> list[int]:
    (top, bottom), slack = _height(cell), 0.45 * cell[0].size
    met = [at for at, (a, b) in enumerate(heights) if top - slack < b and a < bottom + slack]
    if met:
        return met
    # Centred between two rows that leave no room for a third, it belongs to both.
    for at, (above, below) in enumerate(pairwise(heights)):
        if above[1] < top and bottom < below[0] and below[0] - above[1] < 1.3 * pitch:
            before, after = top - above[1], below[0] - bottom
            if abs(before - after) < slack:
                return [at, at + 1]
            return [at if before < after else at + 1]
    return []


def _span_labels(table: Table, labels: list[CellLines], heights: list[Extent]) -> None:
    """Gives each row the label that is centred on its group of rows, or else the one above."""
    centred = _centred_labels(labels, heights) or _centred_labels(labels, heights[1:])
    if centred:
        for row, label in zip(table[-len(centred) :], centred, strict=True):
            row[0] = label
        return
    for at, (above, row) in enumerate(pairwise(table)):
        is_header = at == 0 and all(line.is_bold for cell in above for line in cell)
        if not row[0] and not is_header and not any(is_total(c[0].text) for c in row if c):
            row[0] = above[0]


def _centred_labels(labels: list[CellLines], heights: list[Extent]) -> list[CellLines]:
    """Returns each row's label if every label is in the middle of its rows, or else nothing."""
    found: list[CellLines] = []
    for label in labels:
        start, middle = len(found), sum(_height(label)) / 2
        ends = (
            end
            for end in range(start, len(heights))
            if abs((heights[start][0] + heights[end][1]) / 2 - middle) < 0.25 * label[0].size
        )
        if (end := next(ends, None)) is None:
            return []
        found += [label] * (end + 1 - start)
    return found if len(found) == len(heights) else []


def span_early_cells(table: Table) -> Table:
    """Repeats a cell that is drawn with a row above its own, as a centred merged cell is."""
    for place in range(1, len(table[0]) if table else 0):
        column = [row[place] for row in table]
        for at, cell in enumerate(column):
            if not cell or not at or column[at - 1]:
                continue
            first = last = at
            while first and not column[first - 1] and _is_drawn_before(cell, table[first]):
                first -= 1
            while last + 1 < len(column) and column[last + 1] is cell:
                last += 1
            below = column[last + 1 : last + 1 + at - first]
            if first < at and not _is_drawn_before(cell, table[first]):
                end = last + (len(below) if len(below) == at - first and not any(below) else 0)
                for row in table[first : end + 1]:
                    row[place] = cell
    return table


def _is_drawn_before(cell: CellLines, row: list[CellLines]) -> bool:
    """Tells whether the cell is drawn before something that stands to its left in the row."""
    return any(
        other and other[0].right < cell[0].left and cell[0].drawn_at < other[0].drawn_at
        for other in row
    )


def span_rows(table: Table, rules: Sequence[Rule]) -> None:
    """Repeats a cell over the rows whose rules stop short of its column."""
    for place, column in enumerate(zip(*table, strict=True)):
        if all(column) or not any(column):
            continue
        middle = median((cell[0].left + cell[0].right) / 2 for cell in column if cell)
        groups = [table[:1]]
        for above, row in pairwise(table):
            between = _rules_between(above, row, rules)
            if not between or any(rule.start < middle < rule.end for rule in between):
                groups.append([])
            groups[-1].append(row)
        for group in groups:
            filled = list({id(row[place]): row[place] for row in group if row[place]}.values())
            for row in group if len(filled) == 1 else ():
                row[place] = filled[0]


def _rules_between(
    above: list[CellLines], below: list[CellLines], rules: Sequence[Rule]
) -> list[Rule]:
    """Returns the rules that part the rows. An underline is no wider than its words."""
    cells = [cell for cell in above if cell and not any(cell is other for other in below)]
    lower = [cell[0].baseline for cell in below if cell and not any(cell is x for x in above)]
    if not (cells and lower):
        return []
    top = min(cell[-1].baseline + 0.25 * cell[-1].size for cell in cells)
    return [
        rule
        for rule in rules
        if top < rule.position < max(lower)
        and any(rule.start < c[-1].left - 1 and c[-1].right + 1 < rule.end for c in cells)
    ]


def span_columns(table: Table, columns: list[Extent]) -> Table:
    """Repeats a cell over the empty neighbours that it reaches into or is centred on."""
    for row in (row for row in table if not all(row)):
        for place, cell in [(place, cell) for place, cell in enumerate(row) if cell]:
            peers = [other[place] for other in table if all(other)]
            for at in _columns_spanned(row, place, columns, peers):
                row[at] = cell
    return table


def _columns_spanned(
    row: list[CellLines], place: int, columns: list[Extent], peers: list[CellLines]
) -> range:
    (left, right), slack = extent_of(row[place]), 0.5 * row[place][0].size
    first = last = place
    while first and not row[first - 1]:
        first -= 1
    while last + 1 < len(row) and not row[last + 1]:
        last += 1
    met = [at for at in range(first, last + 1) if left < columns[at][1] and columns[at][0] < right]
    offsets = [(left - start, right - end) for start, end in map(extent_of, peers)]
    if len(met) < 2 and any(min(abs(a), abs(b), abs(a + b) / 2) < slack / 2 for a, b in offsets):
        return range(0)
    # A column ends with its widest text, or where the next one starts if it has room to spare.
    starts = [start for start, _ in columns]
    next_starts = [*starts[1:], 2 * starts[-1] - starts[-2]]
    centred = [
        range(start, end + 1)
        for start in range(first, place + 1)
        for end in range(place, last + 1)
        for edge in (columns[end][1], next_starts[end])
        if abs(starts[start] + edge - left - right) / 2
        < max(2 * slack, (edge - starts[start]) / 12)
    ]
    reached = range(met[0], met[-1] + 1) if met else range(0)
    return max([reached, *centred], key=len)
