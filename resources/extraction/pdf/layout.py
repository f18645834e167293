"""Tells columns from tables, and puts a page's blocks in reading order."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

from resources.extraction.hyphens import join_lines
from resources.extraction.markup import table_row
from resources.extraction.pdf.paragraphs import MARKER, paragraphs, runs_on, stacks, text_of
from resources.extraction.pdf.shapes import Block, Line
from resources.extraction.repair import one_line

Stack = list[Line]

# A taller stack of lines beside another is a column, not a cell.
_MAX_CELL_LINES = 20
_MIN_COLUMN_LINES = 4


def arrange(lines: list[Line], page_height: float) -> list[Block]:
    blocks: list[tuple[str, list[Line]]] = []
    rows = _rows(stacks(list(reading_order(lines))))
    for is_table, group in groupby(rows, key=lambda row: len(row) > 1):
        if is_table:
            blocks += _table(list(group))
            continue
        for paragraph in (found for [stack] in group for found in paragraphs(stack)):
            if blocks and not blocks[-1][0] and runs_on(blocks[-1][1], paragraph):
                blocks[-1][1].extend(paragraph)
            else:
                blocks.append(("", paragraph))
    found = (_block(text or text_of(own), own, page_height or 1) for text, own in blocks)
    return [block for block in found if block.text]


def _table(rows: list[list[Stack]]) -> Iterator[tuple[str, list[Line]]]:
    """An empty cell draws nothing, but without it a value would slip into the wrong column."""
    columns = [_extent(cell) for cell in max(rows, key=len)]
    for row in rows:
        texts = [one_line(join_lines([line.text for line in cell])) for cell in row]
        places = [_nearest(columns, *_extent(cell)) for cell in row]
        if len(set(places)) == len(places):
            by_place = dict(zip(places, texts, strict=True))
            texts = [by_place.get(place, "") for place in range(len(columns))]
        yield table_row(texts), [line for cell in row for line in cell]


def _extent(stack: Stack) -> tuple[float, float]:
    return min(line.left for line in stack), max(line.right for line in stack)


def _nearest(columns: list[tuple[float, float]], left: float, right: float) -> int:
    """The column that a cell overlaps most, or the first of those that it spans."""
    overlaps = [min(right, end) - max(left, start) for start, end in columns]
    for place, (start, end) in enumerate(columns):
        if overlaps[place] > 0.6 * (end - start):
            return place
    return overlaps.index(max(overlaps))


def _block(text: str, lines: list[Line], page_height: float) -> Block:
    baselines = {round(line.baseline) for line in lines}
    size = lines[0].size
    return Block(
        text,
        round(size, 1),
        all(line.is_bold for line in lines),
        len(baselines),
        round((min(baselines) - size) / page_height, 3),
        round(max(baselines) / page_height, 3),
    )


def reading_order(lines: list[Line]) -> Iterator[Line]:
    """Some programs draw two columns line by line across the page."""
    pairs = [
        index
        for index, (left, right) in enumerate(pairwise(lines))
        if right.left > left.right and abs(right.baseline - left.baseline) < left.size
    ]
    if len(pairs) < _MIN_COLUMN_LINES:
        yield from lines
        return
    gutter = median(lines[index + 1].left for index in pairs) - 0.5 * lines[pairs[0]].size
    start, end = pairs[0], pairs[-1] + 2
    # The left column may be the longer one.
    while end < len(lines) and lines[end].right < gutter:
        if not 0 < lines[end].baseline - lines[end - 1].baseline < 2 * lines[end].size:
            break
        end += 1
    yield from lines[:start]
    for _, group in groupby(lines[start:end], key=lambda line: line.left < gutter < line.right):
        band = list(group)
        left = [line for line in band if line.left < gutter]
        right = [line for line in band if line.left >= gutter]
        yield from left + right if _is_prose(left) and _is_prose(right) else band
    yield from lines[end:]


def _is_prose(column: list[Line]) -> bool:
    """Most lines fill the column and stop in mid-sentence, which a table's cells do not."""
    if len(column) < _MIN_COLUMN_LINES:
        return False
    left, right = _extent(column)
    width = right - left
    full = sum(line.right - line.left > 0.75 * width and len(line.text) > 25 for line in column)
    return full > 0.65 * len(column) and sum(line.text[0].islower() for line in column) > full / 2


def _rows(all_stacks: list[Stack]) -> list[list[Stack]]:
    """Short stacks side by side are the cells of a table's row."""
    rows: list[list[Stack]] = []
    for stack in all_stacks:
        if rows and _is_beside(rows[-1][-1], stack):
            rows[-1].append(stack)
        else:
            rows.append([stack])
    return rows


def _is_beside(cell: Stack, stack: Stack) -> bool:
    return (
        _extent(stack)[0] > _extent(cell)[1]
        and stack[0].baseline - stack[0].size < cell[-1].baseline
        and cell[0].baseline - cell[0].size < stack[-1].baseline
        and not (_is_prose(cell) and _is_prose(stack))
        and not (_is_column(cell) or _is_column(stack))
    )


def _is_column(stack: Stack) -> bool:
    """Too tall for a cell, or a list, as on a slide in two halves."""
    tallest = _MAX_CELL_LINES / 2 if _is_prose(stack) else _MAX_CELL_LINES
    return len(stack) > tallest or sum(bool(MARKER.match(line.text)) for line in stack) > 1
