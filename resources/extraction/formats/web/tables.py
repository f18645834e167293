"""Reads an HTML table into a grid."""

from collections.abc import Callable

from selectolax.lexbor import LexborNode

from resources.blocks.model import Block
from resources.extraction.formats.common.findings import Findings
from resources.extraction.formats.common.tables import MAX_SPAN, Grid, GridCell, table_blocks
from resources.extraction.formats.office.package import number
from resources.extraction.formats.web.looks import Look, StyleSheets, is_hidden, look_of
from resources.extraction.formats.web.notes import roles_of

Content = Callable[[LexborNode, Look], list[Block]]


def table_of(
    table: LexborNode, look: Look, sheets: StyleSheets, content: Content, findings: Findings
) -> list[Block]:
    """Returns a table's caption and rows. `content` reads what an element holds."""

    def shown(parent: LexborNode, outer: Look, *tags: str) -> list[tuple[LexborNode, Look]]:
        children = ((node, sheets.declared(node)) for node in parent.iter() if node.tag in tags)
        return [
            (node, look_of(node, declared, outer, is_inline=False))
            for node, declared in children
            if not is_hidden(node, declared)
        ]

    captions = [block for each in shown(table, look, "caption") for block in content(*each)]
    grid: Grid = []
    header_rows = 0
    for section, of_section in shown(table, look, "thead", "tbody", "tfoot"):
        rows = [shown(*row, "td", "th") for row in shown(section, of_section, "tr")]
        covered: list[dict[int, GridCell]] = [{} for _ in rows]
        for y, cells in enumerate(rows):
            is_header = section.tag == "thead" or all(cell.tag == "th" for cell, _ in cells)
            header_rows += is_header and header_rows == len(grid)
            x = 0
            for cell, of_cell in cells:
                while x in covered[y]:
                    x += 1
                width = min(max(number(cell.attrs.sget("colspan")), 1), MAX_SPAN)
                height = max(number(cell.attrs.sget("rowspan"), 1) or len(rows), 1)
                places = dict.fromkeys(range(x, x + width), content(cell, of_cell))
                for below in covered[y : y + height]:
                    below.update(places)
            grid.append([covered[y].get(x, []) for x in range(max(covered[y], default=-1) + 1)])
    frames_sections = not header_rows and table.css_first("td table, td h1, td h2") is not None
    is_layout = frames_sections or "presentation" in roles_of(table)
    return captions + table_blocks(grid, findings, header_rows=header_rows, is_layout=is_layout)
