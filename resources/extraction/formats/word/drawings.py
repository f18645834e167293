"""Reads what is drawn in a Word document: pictures, text boxes, charts and SmartArt."""

import re
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from resources.blocks.model import Block, Kind
from resources.blocks.runs import plain
from resources.extraction.formats.common.columns import Placed, in_reading_order
from resources.extraction.formats.office.drawing_text import DrawingText
from resources.extraction.formats.office.graphics import graphic_blocks, object_kind, picture_blocks
from resources.extraction.formats.office.package import first_value, number, outermost
from resources.extraction.repair import one_line
from resources.extraction.result import Omitted

ReadBox = Callable[[Element], list[Block]]

# Deeper than Word's own headings, so that a column never ends the section that it stands in.
COLUMN_LEVEL = 10
_GROUPS = ("wgp", "wpc", "grpSp", "lockedCanvas")
_POINT = 12_700


def placed_drawing(drawing: Element, text: DrawingText, read_box: ReadBox) -> Placed:
    """Returns a drawing's blocks, and its place in relation to the paragraph that anchors it."""
    if drawing.tag != "drawing":
        blocks = list(_old_drawing(drawing, text, read_box))
        style = first_value([drawing], "*[@style]", "style") or ""
        sizes = dict(re.findall(r"(left|top|width|height):(-?\d+)(?:\.\d+)?pt", style))
        names = ("left", "top", "width", "height")
        left, top, width, height = (number(sizes.get(name)) * _POINT for name in names)
        return Placed(blocks, left, top, width, height)
    alternative = first_value([drawing], "*/docPr", "descr") or ""
    blocks = []
    for graphic in drawing.iterfind("*/graphic/graphicData"):
        if graphic.find("pic") is not None:
            blocks += picture_blocks(graphic, text, alternative)
        elif any(child.tag in ("wsp", *_GROUPS) for child in graphic):
            blocks += _group(graphic, text, read_box)
        else:
            blocks += graphic_blocks(graphic, text)
    left, top = (number(drawing.findtext(f"*/position{axis}/posOffset")) for axis in "HV")
    width, height = (number(first_value([drawing], "*/extent", name)) for name in ("cx", "cy"))
    if drawing.findtext("*/positionH/align") == "right":
        left = 10 * width
    return Placed(blocks, left, top, width, height)


def _group(group: Element, text: DrawingText, read_box: ReadBox) -> list[Block]:
    placed = []
    for shape in group:
        if shape.tag in _GROUPS:
            blocks = _group(shape, text, read_box)
        elif shape.tag == "pic":
            blocks = picture_blocks(shape, text)
        elif (graphic := shape.find("graphic/graphicData")) is not None:
            blocks = graphic_blocks(graphic, text)
        else:
            blocks = [block for box in outermost(shape, "txbxContent") for block in read_box(box)]
            blocks += text.blocks(shape.find("txSp/txBody"))
        sizes = [("off", "x"), ("off", "y"), ("ext", "cx"), ("ext", "cy")]
        left, top, width, height = (
            number(first_value([shape], f"*/xfrm/{tag}", name)) for tag, name in sizes
        )
        placed.append(Placed(blocks, left, top, width, height))
    return in_reading_order(placed, text.findings, COLUMN_LEVEL)


def _old_drawing(drawing: Element, text: DrawingText, read_box: ReadBox) -> Iterator[Block]:
    """Yields the blocks of a drawing in the markup from before 2007, or of an embedded object."""
    findings = text.findings
    if drawing.tag == "contentPart":  # Handwriting.
        findings.omit(Omitted.ANNOTATION)
    elif drawing.find("control") is not None:
        findings.omit(Omitted.FORM)
    elif drawing.tag == "object" or drawing.find("OLEObject") is not None:
        findings.omit(object_kind(first_value([drawing], "OLEObject", "ProgID")))
    else:
        for element in outermost(drawing, "txbxContent", "imagedata", "textpath"):
            if element.tag == "txbxContent":
                yield from read_box(element)
            elif element.tag == "imagedata":
                image = text.part.related(element.get("r:id"))
                alternative = first_value([drawing], "shape", "alt") or ""
                yield from findings.figure(image.read() if image else None, alternative)
            elif words := one_line(element.get("string", "")):
                yield Block(Kind.PARAGRAPH, plain(words))
