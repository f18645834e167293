"""Reads Word documents. Notes, comments and drawings follow the paragraph that anchors them."""

from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from resources.blocks.model import Block, Kind, Page, Style
from resources.extraction.formats.common.columns import in_reading_order
from resources.extraction.formats.common.findings import Findings, Read
from resources.extraction.formats.common.numerals import spell
from resources.extraction.formats.common.paragraphs import (
    TabbedLine,
    paragraph_blocks,
    with_typed_tables,
)
from resources.extraction.formats.common.spans import Span, runs_of
from resources.extraction.formats.common.tables import MAX_SPAN, Grid, on_one_line, table_blocks
from resources.extraction.formats.office.drawing_text import DrawingText
from resources.extraction.formats.office.package import (
    Part,
    first_value,
    is_on,
    number,
    open_document,
    outermost,
    value_at,
)
from resources.extraction.formats.word.drawings import COLUMN_LEVEL, placed_drawing
from resources.extraction.formats.word.fields import Field
from resources.extraction.formats.word.inline import Line, is_prompt
from resources.extraction.formats.word.numbering import Numbering
from resources.extraction.formats.word.styles import Styles, heading_level, setting
from resources.extraction.result import Omitted

# Indents are in twentieths of a point. Those that differ by less than a step look alike.
_INDENT_STEP = 180
_MERGED = ("", "continue")


def read(path: str) -> Read:
    with open_document(path, "document") as document:
        findings = Findings()
        blocks = _Reader(document, findings).blocks(document.root, document)
        yield from findings.take()
        yield Page(blocks)


class _Reader:
    def __init__(self, document: Part, findings: Findings) -> None:
        self._findings = findings
        self._styles = Styles(document)
        self._numbering = Numbering(document.of_type("numbering").root)
        self._note_counts = Counter[str]()
        self._notes = {
            (f"{note.tag}Reference", note.get("id")): (note, part)
            for part in map(document.of_type, ("footnotes", "endnotes", "comments"))
            for note in part.root
        }
        # Of the table that is being read. They lie under the paragraph's own.
        self._table_styles: list[Element] = []

    def blocks(self, container: Element, part: Part, style: Style = Style.PLAIN) -> list[Block]:
        blocks: list[Block] = []
        for block in with_typed_tables(self._content(container, part, style, []), self._findings):
            above = blocks[-1] if blocks else None
            is_caption = block.kind == Kind.FIGURE and block.marker
            if is_caption and above and above.kind == Kind.FIGURE and not above.runs:
                above.runs = block.runs
            else:
                blocks.append(Block(Kind.PARAGRAPH, block.runs) if is_caption else block)
        return blocks

    def _content(
        self, container: Element, part: Part, style: Style, fields: list[Field]
    ) -> Iterator[Block | TabbedLine]:
        for element in container:
            if element.tag == "p":
                yield from self._paragraph(element, part, style, fields)
            elif element.tag == "tbl":
                yield from self._table(element, part, style)
            elif element.tag == "altChunk":
                self._findings.omit(Omitted.OBJECT)
            elif not (element.tag == "sdt" and is_prompt(element)):
                struck = Style.STRUCK if element.tag in ("del", "moveFrom") else Style.PLAIN
                yield from self._content(element, part, style | struck, fields)

    def _paragraph(
        self, paragraph: Element, part: Part, style: Style, fields: list[Field]
    ) -> Iterator[Block | TabbedLine]:
        styles = self._styles.of_paragraph(paragraph)
        line = Line(part, self._styles, self._findings, fields, self._note_marker)
        line.read(paragraph, styles + self._table_styles, style)
        for field in fields:  # One that is never closed must not swallow the document.
            field.is_in_code = False
        yield from self._own_blocks(paragraph, styles, line.spans)
        for reference, marker in line.notes:
            # Taken out, so that a note which refers to itself is read once.
            if found := self._notes.pop((reference.tag, reference.get("id")), None):
                blocks = self.blocks(*found)
                kind = Kind.FOOTNOTE if marker else Kind.ANNOTATION
                yield Block(kind, on_one_line(blocks), marker=marker)
                yield from (block for block in blocks if block.kind == Kind.FIGURE)
        text = DrawingText(part, self._findings, self._styles.theme_fonts)
        floating = []
        for drawing, is_struck in line.drawings:
            placed = placed_drawing(drawing, text, lambda box: self._text_box(box, part))
            for block in placed.blocks:
                block.is_hidden |= is_struck
            if drawing.find("inline") is None:
                floating.append(placed)
            else:
                yield from placed.blocks
        yield from in_reading_order(floating, self._findings, COLUMN_LEVEL)

    def _own_blocks(
        self, paragraph: Element, styles: list[Element], spans: list[Span]
    ) -> Iterator[Block | TabbedLine]:
        sources = [paragraph, *styles]
        list_id = setting(sources, "pPr/numPr/numId")
        tied = self._numbering.depth_of_style(list_id, value_at(paragraph, "pPr/pStyle"))
        depth = min(number(setting(sources, "pPr/numPr/ilvl"), tied), 8)
        mark = self._styles.look(paragraph.find("pPr/rPr"), styles)
        is_counted = not mark.is_hidden and paragraph.find("pPr/rPr/del") is None
        marker = self._numbering.next_marker(list_id, depth) if is_counted else None
        name = (setting(styles[:1], "name") or "").lower()
        if not any(span.text.strip() for span in spans):
            yield Block(Kind.PARAGRAPH)
        elif level := heading_level(paragraph, styles):
            printed = [Span(f"{marker} ")] if marker and any(map(str.isalnum, marker)) else []
            yield Block(Kind.HEADING, runs_of(printed + spans), level=level)
        elif name == "caption":
            yield Block(Kind.FIGURE, runs_of(spans), marker=name)
        elif name.startswith(("toc ", "index ", "bibliography", "table of figures")):
            yield Block(Kind.PARAGRAPH, runs_of(spans), is_apparatus=True)
        else:
            # A sublist is a deeper level of one list, or another list set further in.
            indent = _indent([paragraph, self._numbering.level(list_id, depth), *styles])
            yield from paragraph_blocks(spans, indent + (depth if marker else 0), marker)

    def _text_box(self, box: Element, part: Part) -> list[Block]:
        return [block for block in self.blocks(box, part) if not _is_blank_line(block)]

    def _table(self, table: Element, part: Part, style: Style) -> list[Block]:
        outer = self._table_styles
        self._table_styles = self._styles.chain(value_at(table, "tblPr/tblStyle"))
        grid: Grid = []
        header_rows = 0
        for row in outermost(table, "tr"):
            header_rows += header_rows == len(grid) and is_on(value_at(row, "trPr/tblHeader"))
            own = style if row.find("trPr/del") is None else Style.STRUCK
            above = grid[-1] if grid else []
            cells: list[list[Block]] = [[]] * min(
                number(value_at(row, "trPr/gridBefore")), MAX_SPAN
            )
            for cell in outermost(row, "tc"):
                if value_at(cell, "tcPr/vMerge") in _MERGED and len(cells) < len(above):
                    blocks = above[len(cells)]
                elif value_at(cell, "tcPr/hMerge") in _MERGED and cells:
                    blocks = cells[-1]
                else:
                    blocks = self.blocks(cell, part, own)
                cells += [blocks] * min(number(value_at(cell, "tcPr/gridSpan")) or 1, MAX_SPAN)
            grid.append(cells)
        self._table_styles = outer
        return table_blocks(grid, self._findings, header_rows=header_rows)

    def _note_marker(self, reference: Element) -> str:
        self._note_counts[reference.tag] += 1
        numeral = "i" if reference.tag == "endnoteReference" else "1"
        return spell(self._note_counts[reference.tag], numeral)


def _is_blank_line(block: Block) -> bool:
    return block.kind == Kind.PARAGRAPH and not block.runs


def _indent(sources: list[Element | None]) -> int:
    for source in sources:
        if left := first_value([source], "pPr/ind", "left") or first_value(
            [source], "pPr/ind", "start"
        ):
            twentieths = float(left[:-2]) * 20 if left.endswith("pt") else number(left)
            return round(twentieths / _INDENT_STEP)
    return 0
