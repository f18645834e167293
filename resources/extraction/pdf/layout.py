"""Tells columns from tables, and puts a page's blocks in reading order."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

from resources.extraction.markup import table_row
from resources.extraction.pdf.paragraphs import paragraphs, runs_on, stacks, text_of
from resources.extraction.pdf.shapes import Block, Line
from resources.extraction.repair import join_lines, one_line

Stack = list[Line]

# A taller stack of lines beside another is a column, not a cell.
_MAX_CELL_LINES = 10
_MIN_COLUMN_LINES = 4


def arrange(lines: list[Line], page_height: float) -> list[Block]:
    blocks: list[tuple[str, list[Line]]] = []
    for row in _rows(stacks(list(reading_order(lines)))):
        if len(row) > 1:
            cells = [one_line(join_lines([line.text for line in cell])) for cell in row]
            blocks.append((table_row(cells), [line for cell in row for line in cell]))
            continue
        for paragraph in paragraphs(row[0]):
            if blocks and not blocks[-1][0] and runs_on(blocks[-1][1], paragraph):
                blocks[-1][1].extend(paragraph)
            else:
                blocks.append(("", paragraph))
    found = (_block(text or text_of(own), own, page_height or 1) for text, own in blocks)
    return [block for block in found if block.text]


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
    width = max(line.right for line in column) - min(line.left for line in column)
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
        min(line.left for line in stack) > max(line.right for line in cell)
        and stack[0].baseline - stack[0].size < cell[-1].baseline
        and cell[0].baseline - cell[0].size < stack[-1].baseline
        and max(len(cell), len(stack)) <= _MAX_CELL_LINES
        and not (_is_prose(cell) and _is_prose(stack))
    )
