"""Reads PowerPoint files. A slide is a page: its title, its shapes, then the speaker's notes."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn
from pptx.shapes.group import GroupShape

from resources.extraction.characters.scripts import lowered, raised
from resources.extraction.faults import Cause, Fault
from resources.extraction.markup import Nesting, heading, join_blocks, table_row
from resources.extraction.repair import one_line

_FOOTER_PLACEHOLDERS = {PP_PLACEHOLDER.SLIDE_NUMBER, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.DATE}
_BULLETED = {PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT}
_DIAGRAM = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}"
# A quarter of an inch: shapes whose tops are this close are read from left to right.
_ROW_HEIGHT = 228_600


def read(path: str, max_pages: int) -> Iterator[str]:
    slides = Presentation(path).slides
    if len(slides) > max_pages:
        raise Fault(Cause.TOO_MANY_PAGES)
    for slide in slides:
        yield join_blocks(_slide(slide))


def _slide(slide: Any) -> Iterator[str]:
    title = slide.shapes.title
    if title is not None and (text := " ".join(_paragraphs(title.element))):
        yield heading(text, 1)
    yield from _shapes([shape for shape in slide.shapes if shape != title])
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_placeholder) is not None:
        yield from _body(notes.element, is_bulleted=False)


def _shapes(shapes: Any) -> Iterator[str]:
    for shape in sorted(shapes, key=lambda s: ((s.top or 0) // _ROW_HEIGHT, s.left or 0)):
        role = shape.placeholder_format.type if shape.is_placeholder else None
        if isinstance(shape, GroupShape):
            yield from _shapes(shape.shapes)
        elif getattr(shape, "has_table", False):
            yield from _table(shape.table)
        elif (diagram := shape.element.find(f".//{_DIAGRAM}relIds")) is not None:
            data = parse_xml(shape.part.related_part(diagram.get(qn("r:dm"))).blob)
            yield from _diagram(data)
        elif role not in _FOOTER_PLACEHOLDERS:
            yield from _body(shape.element, is_bulleted=role in _BULLETED)


def _body(element: Any, *, is_bulleted: bool) -> Iterator[str]:
    nesting = Nesting()
    for paragraph in element.iter(qn("a:p")):
        if not (text := _text(paragraph)):
            continue
        settings = paragraph.find(qn("a:pPr"))
        level = 0 if settings is None else int(settings.get("lvl", 0))
        if level or _has_bullet(paragraph, is_bulleted):
            yield nesting.item(text, level)
        else:
            nesting.end()
            yield text


def _diagram(data: Any) -> Iterator[str]:
    """SmartArt stores its boxes in any order, and their tree apart from them."""
    texts = {pt.get("modelId"): " ".join(_paragraphs(pt)) for pt in data.iter(f"{_DIAGRAM}pt")}
    links = [each for each in data.iter(f"{_DIAGRAM}cxn") if each.get("type", "parOf") == "parOf"]
    children = defaultdict(list)
    for link in sorted(links, key=lambda link: int(link.get("srcOrd", 0))):
        children[link.get("srcId")].append(link.get("destId"))
    nested = {link.get("destId") for link in links}
    waiting = [(box, 0) for box in reversed(texts) if box not in nested]
    nesting = Nesting()
    while waiting:
        box, level = waiting.pop()
        if text := texts.pop(box, ""):
            yield nesting.item(text, level)
        waiting += [(child, level + bool(text)) for child in reversed(children.pop(box, []))]


def _table(table: Any) -> Iterator[str]:
    above: list[str] = []
    for row in table.rows:
        cells: list[str] = []
        for cell in row.cells:
            # A cell merged downwards applies to each of its rows.
            if cell._tc.vMerge and len(cells) < len(above):
                cells.append(above[len(cells)])
            else:
                cells.append("; ".join(_paragraphs(cell._tc)))
        above = cells
        if any(cells):
            yield table_row(cells)


def _has_bullet(paragraph: Any, by_default: bool) -> bool:
    settings = {child.tag for child in paragraph.iterfind(f"{qn('a:pPr')}/*")}
    if qn("a:buNone") in settings:
        return False
    return by_default or bool(settings & {qn("a:buChar"), qn("a:buAutoNum")})


def _paragraphs(element: Any) -> list[str]:
    return [text for text in map(_text, element.iter(qn("a:p"))) if text]


def _text(paragraph: Any) -> str:
    parts = []
    for shift, runs in groupby(paragraph, key=_shift):
        text = "".join(
            " " if run.tag == qn("a:br") else run.findtext(qn("a:t"), "") for run in runs
        )
        parts.append(raised(text) if shift > 0 else lowered(text) if shift < 0 else text)
    return one_line("".join(parts))


def _shift(run: Any) -> float:
    settings = run.find(qn("a:rPr"))
    return 0 if settings is None else float(settings.get("baseline", "0").rstrip("%"))
