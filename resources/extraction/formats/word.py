"""Reads Word documents: headings, lists, tables, text boxes and footnotes."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import nsmap, qn
from docx.oxml.parser import parse_xml

from resources.extraction.characters.scripts import lowered, raised
from resources.extraction.formats.numbering import Numbering, value_at
from resources.extraction.markup import Marker, Nesting, heading, join_blocks, table_row
from resources.extraction.repair import BULLETS, one_line

_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_PARAGRAPH, _TABLE, _RUN, _TEXT_BOX = qn("w:p"), qn("w:tbl"), qn("w:r"), qn("w:txbxContent")
_LEFT_OUT = {qn("w:del"), qn("w:moveFrom"), _FALLBACK}
_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_SHIFTS = {"superscript": raised, "subscript": lowered}
_HEADING_STYLE = re.compile(r"heading (\d)|title")
_TYPED_BULLET = re.compile(rf"[{BULLETS}] ?|[-–*] ")
# Indents are in twentieths of a point. Those that differ by less than a step look alike.
_INDENT_STEP = 180
_STEPS_A_TAB = 4


def read(path: str) -> Iterator[str]:
    document = docx.Document(path)
    parts = {
        relation.reltype: parse_xml(relation.target_part.blob)
        for relation in document.part.rels.values()
        if relation.reltype
        in (RELATIONSHIP_TYPE.NUMBERING, RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
    }
    reader = _Reader(document.styles.element, parts.pop(RELATIONSHIP_TYPE.NUMBERING, None))
    containers = [document.element.body, *parts.values()]
    yield join_blocks(block for container in containers for block in reader.blocks(container))


class _Reader:
    def __init__(self, styles: Any, numbering: Any) -> None:
        self._styles = {style.get(qn("w:styleId")): style for style in styles.iter(qn("w:style"))}
        self._numbering = Numbering(numbering)

    def blocks(self, container: Any) -> Iterator[str]:
        nesting = Nesting()
        for element in _outermost(container, _PARAGRAPH, _TABLE):
            if element.tag == _TABLE:
                nesting.end()
                yield from self._table(element)
                continue
            yield from self._paragraph(element, nesting)
            for box in _outermost(element, _TEXT_BOX):
                yield from self.blocks(box)

    def _paragraph(self, paragraph: Any, nesting: Nesting) -> Iterator[str]:
        text = self._text(paragraph)
        whole = one_line(text)
        if not whole:
            nesting.gap()
            return
        sources = self._with_styles(paragraph, "w:pPr/w:pStyle")
        list_id, depth = (_setting(sources, f"w:pPr/w:numPr/w:{key}") for key in ("numId", "ilvl"))
        marker = self._numbering.next_marker(list_id, depth)
        # A sublist is a deeper level of one list, or another list set further in.
        indent = _indent([paragraph, self._numbering.level(list_id, depth), *sources[1:]])
        if level := _heading_level(sources):
            nesting.end()
            yield heading(f"{marker or ''} {whole}".strip(), level)
        elif marker is not None:
            item = f"{marker} {whole}".strip()
            yield nesting.item(item, indent + int(depth or 0), Marker.of(marker))
        else:
            # Polish writers also break a line by hand to move a short word off its end.
            for line in re.split(r"\n(?![ \t]*[a-zćłóśźż](?![.)]))", text):
                yield _typed_line(line, indent, nesting)

    def _table(self, table: Any) -> Iterator[str]:
        above: list[str] = []
        for row in _outermost(table, qn("w:tr")):
            cells = [""] * int(value_at(row, "w:trPr/w:gridBefore") or 0)
            for cell in _outermost(row, qn("w:tc")):
                text = "; ".join(
                    block.lstrip().removeprefix("- ").lstrip("#").strip("| ")
                    for block in self.blocks(cell)
                    if block
                )
                text = re.sub(r"(?<=[.,:;]); ", " ", text)
                # A cell merged downwards applies to each of its rows.
                if value_at(cell, "w:tcPr/w:vMerge") in ("", "continue"):
                    text = "".join(above[len(cells) : len(cells) + 1])
                cells += [text] + [""] * (int(value_at(cell, "w:tcPr/w:gridSpan") or 1) - 1)
            above = cells
            if any(cells):
                yield table_row(cells)

    def _text(self, element: Any) -> str:
        parts = []
        pieces = _outermost(element, _RUN, f"{_MATH}oMath")
        for shift, group in groupby(pieces, key=self._shift):
            text = "".join(_run(piece) if piece.tag == _RUN else _math(piece) for piece in group)
            parts.append(_SHIFTS[shift](text) if shift in _SHIFTS else text)
        return "".join(parts)

    def _shift(self, run: Any) -> str | None:
        return _setting(self._with_styles(run, "w:rPr/w:rStyle"), "w:rPr/w:vertAlign")

    def _with_styles(self, element: Any, path: str) -> list[Any]:
        """The element, then the styles it inherits from."""
        chain = [element]
        style = self._styles.get(value_at(element, path))
        while style is not None and style not in chain:
            chain.append(style)
            style = self._styles.get(value_at(style, "w:basedOn"))
        return chain


def _outermost(element: Any, *tags: str) -> Iterator[Any]:
    """Looks through links, content controls and tracked changes, which wrap what they hold."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _LEFT_OUT:
            yield from _outermost(child, *tags)


def _setting(sources: list[Any], path: str) -> str | None:
    values = (value_at(source, path) for source in sources)
    return next((value for value in values if value is not None), None)


def _indent(sources: list[Any]) -> int:
    for source in sources:
        found = None if source is None else source.find("w:pPr/w:ind", nsmap)
        left = "" if found is None else found.get(qn("w:left"), found.get(qn("w:start"), ""))
        if left.removeprefix("-").isdecimal():
            return round(int(left) / _INDENT_STEP)
    return 0


def _typed_line(typed: str, indent: int, nesting: Nesting) -> str:
    """A line outside Word's own lists, perhaps with a bullet and an indent typed by hand."""
    line = one_line(typed)
    if not line:
        return ""
    blanks = typed[: len(typed) - len(typed.lstrip())]
    indent += _STEPS_A_TAB * blanks.count("\t") + len(blanks.replace("\t", "")) // 2
    if bullet := _TYPED_BULLET.match(line):
        return nesting.item(line[bullet.end() :], indent)
    if nesting.holds(indent):
        return nesting.item(line, indent)
    nesting.end()
    return line


def _heading_level(sources: list[Any]) -> int | None:
    for source in sources:
        if level := value_at(source, "w:pPr/w:outlineLvl"):
            return int(level) + 1 if level != "9" else None
        if name := _HEADING_STYLE.fullmatch((value_at(source, "w:name") or "").lower()):
            return int(name[1] or 1)
    return None


def _run(run: Any) -> str:
    if value_at(run, "w:rPr/w:vanish") not in (None, "0", "false"):
        return ""
    parts = []
    for child in run:
        if child.tag == qn("w:t"):
            parts.append(child.text or "")
        elif child.tag == qn("w:sym") and child.get(qn("w:font")) == "Symbol":
            parts.append(chr(0xF000 | int(child.get(qn("w:char")), 16)))
        else:
            parts.append(_CHARACTERS.get(child.tag, ""))
    return "".join(parts)


def _math(element: Any) -> str:
    """An equation on one line."""
    name = element.tag.removeprefix(_MATH)
    if name == "t":
        return element.text or ""
    text = "".join(map(_math, element))
    if name in ("num", "den"):
        text = text if text.isalnum() else f"({text})"
        return f"{text}/" if name == "num" else text
    if name in ("sup", "sub"):
        return raised(text) if name == "sup" else lowered(text)
    return {"d": f"({text})", "rad": f"√({text})"}.get(name, text)
