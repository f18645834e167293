"""Makes blocks of a paragraph, which may hold line breaks, tabs and an indent typed by hand."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from resources.blocks.model import Block, Kind, Run, Runs, text_of
from resources.blocks.runs import row, tidy
from resources.extraction.formats.common.findings import Findings
from resources.extraction.formats.common.spans import Span, runs_of
from resources.text.lists import BULLETS, marker_of

_STEPS_A_TAB = 4
# With fewer, a tab more often stands between a label and its text than between columns.
_MIN_TYPED_COLUMNS = 3
# Bullets that say something of their item, as in "↑ TSH".
_TELLING_BULLETS = frozenset("↑↓⇑⇓↗↘≥≤<>±✗☒☑")


@dataclass(slots=True)
class TabbedLine:
    """A line with tabs in it, which is a table's row if its neighbours are alike."""

    block: Block
    cells: list[Runs] = field(default_factory=list)


def paragraph_blocks(
    spans: list[Span], indent: int = 0, marker: str | None = None
) -> Iterator[Block | TabbedLine]:
    """Yields a block for each line that was ended on purpose. A marker makes the first an item."""
    for line in _lines(spans):
        if not (runs := runs_of(line)):
            continue
        if marker is not None:
            if marker in _TELLING_BULLETS:
                runs, marker = runs_of([Span(f"{marker} "), *line]), "•"
            yield Block(Kind.ITEM, runs, level=indent, marker=marker)
            indent, marker = indent + 1, None
            continue
        typed = _text(line)
        blanks = typed[: len(typed) - len(typed.lstrip())]
        steps = _STEPS_A_TAB * blanks.count("\t") + len(blanks.replace("\t", "")) // 2
        block = Block(Kind.PARAGRAPH, runs, level=indent + steps)
        cells = list(filter(None, map(runs_of, _split(line, "\t")))) if "\t" in typed else []
        is_row = len(cells) > 1 and not any(marker_of(f"{text_of(cell)} ") for cell in cells)
        yield TabbedLine(block, cells) if is_row else block


def as_heading(lines: Iterable[Block]) -> Runs:
    """Returns the lines of a title as one."""
    return tidy(run for line in lines for run in (Run(" "), *line.runs))


def bullet_of(sign: str) -> str:
    """Returns the marker for a list's bullet, which may be any character or none."""
    return sign if len(sign) == 1 and (sign in BULLETS or sign in _TELLING_BULLETS) else "•"


def with_typed_tables(lines: Iterable[Block | TabbedLine], findings: Findings) -> list[Block]:
    """Returns the blocks, with lines that tabs set in equal columns as a table's rows."""
    blocks: list[Block] = []
    for _, grouped in groupby(lines, key=type):
        group = list(grouped)
        blocks += [line for line in group if isinstance(line, Block)]
        if tabbed := [line for line in group if isinstance(line, TabbedLine)]:
            blocks += _typed_table(tabbed, findings)
    return blocks


def _typed_table(lines: list[TabbedLine], findings: Findings) -> list[Block]:
    rows = [line.cells for line in lines]
    width = len(rows[-1])
    if len(rows[0]) == width - 1 and lines[0].block.level > lines[-1].block.level:
        rows[0] = [(), *rows[0]]
    have_digits = [[bool(re.search(r"\d", text_of(cell))) for cell in each] for each in rows[:2]]
    is_wide = width >= _MIN_TYPED_COLUMNS or have_digits == [[False, False], [True, True]]
    if len(rows) == 1 or not is_wide or any(len(each) != width for each in rows):
        return [line.block for line in lines]
    table = findings.next_table()
    return [row(cells, table) for cells in rows]


def _lines(spans: list[Span]) -> list[list[Span]]:
    first, *rest = _split(spans, "\n")
    lines, above = [first], _text(first).strip()
    for line in rest:
        text = _text(line).strip()
        if "\t" not in _text(line) and _goes_on(above, text):
            lines[-1] += [Span(" "), *line]
        else:
            lines.append(line)
        above = text
    return lines


def _goes_on(above: str, line: str) -> bool:
    """Tells whether the break only wraps. Polish writers move a short word off a line's end."""
    if not above or not line or marker_of(line):
        return False
    has_own_number = all(re.search(r"\d", each) for each in (above, line))
    if line[0].islower():
        return len(line.split()[0]) <= 3 or not has_own_number
    return line[0] == "(" or (line[0].isdigit() and above[-1].isalpha() and not has_own_number)


def _split(spans: list[Span], separator: str) -> list[list[Span]]:
    parts: list[list[Span]] = [[]]
    for span in spans:
        first, *rest = span.text.split(separator)
        parts[-1].append(span._replace(text=first) if rest else span)
        parts += [[span._replace(text=text)] for text in rest]
    return parts


def _text(spans: list[Span]) -> str:
    return "".join(span.text for span in spans)
