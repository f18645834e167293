"""Finds tables that have no grid, from how their cells line up."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from resources.extraction.pdf.layout.bands import (
    Band,
    Extent,
    bands_of,
    fits,
    is_prose,
)
from resources.extraction.pdf.layout.pieces import LEADER
from resources.extraction.pdf.layout.spans import rows_of, span_columns, span_early_cells
from resources.extraction.pdf.shapes import CellLines, Line, Table

# Each line's place in the order of drawing.
Drawn = dict[Line, int]

# In ems, from one line of a cell to the next.
_MAX_CELL_STEP = 1.6
_MAX_CELL_LINES = 20
_MAX_COLUMNS = 40
# In rows that show nothing but their label.
_MAX_SPAN = 5


def open_tables(region: list[Band], drawn: Drawn) -> Iterator[Table]:
    for bands in _stretches(region, drawn):
        lines = [line for band in bands for line in band]
        columns = _columns(bands)
        if not 1 < len(columns) <= _MAX_COLUMNS:
            continue
        table = table_of(lines, columns, drawn)
        if _is_table(table, drawn):
            yield table


def _stretches(region: list[Band], drawn: Drawn) -> Iterator[list[Band]]:
    """Cuts a region at wide gaps, and at lone lines that belong to no row."""
    steps = [b - a for a, b in pairwise(band[0].baseline for band in region if len(band) > 1)]
    pitch = median(steps) if steps else 0
    stretch: list[Band] = []
    row: Band = []
    for at, band in enumerate(region):
        line = band[0]
        step = line.baseline - region[at - 1][0].baseline
        if len(band) > 1:
            is_header = len(stretch) > 1 and _is_header(band) and not row[-1].is_bold
            goes_on = step < max(2.2 * pitch, 3 * line.size) and not is_header
        elif stretch and fits(line, row):
            is_label = line.left < row[0].right
            is_in_cell = any(
                _is_next_line(above, line, drawn) and (not is_label or _is_wrapped(above, line))
                for earlier in stretch[-2:]
                for above in earlier
            )
            is_in_line = len(region[at - 1]) > 1 or _lines_up(region[at - 1][0], line)
            is_inner = is_in_line and any(len(b) > 1 for b in region[at + 1 : at + _MAX_SPAN])
            is_cell = not is_label or (is_inner and line.text[-1] not in ".:")
            goes_on = is_in_cell or (
                is_cell and step < 1.2 * pitch and line.size < 1.1 * row[0].size
            )
        else:
            goes_on = False
        if stretch and not goes_on:
            yield stretch
            stretch = []
        if stretch or len(band) > 1:
            stretch.append(band)
            row = band if len(band) > 1 else row
    if stretch:
        yield stretch


def _is_header(band: Band) -> bool:
    return all(line.is_bold and not any(map(str.isdigit, line.text)) for line in band)


def _columns(bands: list[Band]) -> list[Extent]:
    """Returns the columns' extents. The fullest rows go first, as a merged cell hides a gutter."""
    # Each column's extent, and the bands that have a line in it.
    columns: list[tuple[Extent, set[int]]] = []
    for at, band in enumerate(sorted(bands, key=len, reverse=True)):
        for line in band:
            met = [own for own in columns if line.left < own[0][1] and own[0][0] < line.right]
            rows = {at}.union(*(own for _, own in met))
            # Lines that are never side by side, as a centred header and a short cell, are one.
            if len(met) < 2 or len(rows) > sum(len(own) for _, own in met):
                sides = [line.left, line.right, *(side for own, _ in met for side in own)]
                columns = [own for own in columns if own not in met]
                columns.append(((min(sides), max(sides)), rows))
    # A lone line in a gutter is a merged cell.
    return sorted(extent for extent, rows in columns if len(rows) > 1 or 0 in rows)


def table_of(lines: list[Line], columns: list[Extent], drawn: Drawn) -> Table:
    """Sorts the lines into cells and rows of the given columns."""
    bands = bands_of(lines)
    places = {line: _column_of(line, columns) for line in lines}
    in_order = sorted(lines, key=drawn.__getitem__)
    is_by_column = sum(places[a] != places[b] for a, b in pairwise(in_order)) < len(columns)
    is_by_cell = not is_by_column or not all(len(band) > 1 for band in bands[:2])
    cells: list[list[CellLines]] = [[] for _ in columns]
    alone = {band[0] for band in bands if len(band) == 1}
    for band in bands:
        above = {line: own[-1][-1] for line in band if (own := cells[places[line]])}
        wraps = len(above) == len(band) and all(
            _is_under(above[line], line)
            and _is_wrapped(above[line], line)
            and _had_no_room(above[line], line, columns, places[line])
            for line in band
        )
        for line in band:
            last = above.get(line)
            is_section = last in alone and not places[line] and not line.text[0].islower()
            is_next = last and is_by_cell and not is_section and _is_next_line(last, line, drawn)
            if is_next or (wraps and (len(band) < len(columns) or is_by_column)):
                cells[places[line]][-1].append(line)
            else:
                cells[places[line]].append([line])
    return span_columns(span_early_cells(rows_of(cells)), columns)


def _column_of(line: Line, columns: list[Extent]) -> int:
    overlaps = [min(line.right, end) - max(line.left, start) for start, end in columns]
    return overlaps.index(max(overlaps))


def _is_under(above: Line, line: Line) -> bool:
    return (
        0.5 < (line.baseline - above.baseline) / line.size < _MAX_CELL_STEP
        and line.left < above.right
        and above.left < line.right
    )


def _is_next_line(above: Line, line: Line, drawn: Drawn) -> bool:
    """Tells whether the line is drawn straight after the one above it, as within one cell."""
    return drawn[line] == drawn[above] + 1 and _is_under(above, line)


def _is_wrapped(above: Line, line: Line) -> bool:
    return line.text[0].islower() or line.text[0] == "(" or above.text[-1] in ",-/\ufffe"


def _had_no_room(above: Line, line: Line, columns: list[Extent], place: int) -> bool:
    edge = columns[place + 1][0] - 2 * line.size if place + 1 < len(columns) else columns[place][1]
    word = len(line.text.partition(" ")[0]) + 1
    return above.right + (line.right - line.left) * word / len(line.text) > edge


def _is_table(table: Table, drawn: Drawn) -> bool:
    """Tells a table from a diagram's scattered labels, and from text with a label beside it."""
    cells = [cell for row in table for cell in row if cell]
    if any(len(cell) > _MAX_CELL_LINES / (2 if is_prose(cell) else 1) for cell in cells):
        return False
    if any(LEADER.search(cell[0].text) for cell in cells):
        return False
    # Two columns of text may stand level for a few lines, but are drawn far apart.
    order = {drawn[line] for cell in cells for line in cell}
    if max(order) - min(order) >= len(order) + (len(table) > 1) * (1 + len(order) / 5):
        return False
    if len(table) == 1:
        return True
    aligned = sum(
        any(other and other is not cell and _lines_up(cell[0], other[0]) for other in near)
        for column in zip(*table, strict=True)
        for at, cell in enumerate(column)
        if cell and (near := column[max(0, at - 4) : at + 5])
    )
    return aligned >= len(cells) / 2 or (len(table) == 2 and all(map(all, table)))


def _lines_up(one: Line, other: Line) -> bool:
    left, right = one.left - other.left, one.right - other.right
    return min(abs(left), abs(right), abs(left + right) / 2) < 0.5 * one.size
