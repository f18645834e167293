"""Reads PowerPoint files. A slide is a page: its title, its shapes, then the speaker's notes."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn
from pptx.shapes.group import GroupShape

from resources.extraction.faults import Cause, Fault
from resources.extraction.markup import heading, join_blocks, table_row
from resources.extraction.repair import lowered, one_line, raised

_FURNITURE = {PP_PLACEHOLDER.SLIDE_NUMBER, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.DATE}
_BULLETED = {PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT}
_DIAGRAM = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}relIds"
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
        yield from _paragraphs(notes.element)


def _shapes(shapes: Any) -> Iterator[str]:
    for shape in sorted(shapes, key=lambda s: ((s.top or 0) // _ROW_HEIGHT, s.left or 0)):
        role = shape.placeholder_format.type if shape.is_placeholder else None
        if isinstance(shape, GroupShape):
            yield from _shapes(shape.shapes)
        elif getattr(shape, "has_table", False):
            yield from _table(shape.table)
        elif (diagram := shape.element.find(f".//{_DIAGRAM}")) is not None:
            data = parse_xml(shape.part.related_part(diagram.get(qn("r:dm"))).blob)
            yield from (f"- {text}" for text in _paragraphs(data))
        elif role not in _FURNITURE:
            for paragraph in shape.element.iter(qn("a:p")):
                if text := _text(paragraph):
                    yield f"- {text}" if _has_bullet(paragraph, role in _BULLETED) else text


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
