"""Reads what Office draws in a frame: pictures, tables, charts and SmartArt."""

from collections import defaultdict
from dataclasses import replace
from xml.etree.ElementTree import Element

from resources.blocks.model import Block, Kind
from resources.extraction.formats.common.tables import Grid, on_one_line, table_blocks
from resources.extraction.formats.office.charts import chart_blocks
from resources.extraction.formats.office.drawing_text import DrawingText
from resources.extraction.formats.office.package import first_value, is_on, number, share
from resources.extraction.result import Omitted

_MEDIA = ("videoFile", "audioFile", "wavAudioFile", "quickTimeFile")


def picture_blocks(shape: Element, text: DrawingText, alternative: str = "") -> list[Block]:
    """Returns the figure of a picture, or of a shape that is filled with one."""
    if any(element.tag in _MEDIA for element in shape.iter()):
        text.findings.omit(Omitted.MEDIA)
        return []
    image = text.part.related(first_value([shape], ".//blip", "r:embed"))
    crop = tuple(share(first_value([shape], ".//srcRect", side)) for side in "ltrb")
    alternative = alternative or first_value([shape], ".//cNvPr", "descr") or ""
    return text.findings.figure(image.read() if image else None, alternative, crop)


def graphic_blocks(graphic: Element, text: DrawingText) -> list[Block]:
    """Returns the blocks of a "graphicData" element."""
    if (table := graphic.find("tbl")) is not None:
        return table_blocks(_grid(table, text), text.findings)
    for tag, attribute, read in (("chart", "r:id", chart_blocks), ("relIds", "r:dm", _diagram)):
        if graphic.find(tag) is not None:
            if part := text.part.related(first_value([graphic], tag, attribute)):
                return read(replace(text, part=part))
            text.findings.omit(Omitted.CHART if tag == "chart" else Omitted.DIAGRAM)
            return []
    text.findings.omit(object_kind(first_value([graphic], "oleObj", "progId")))
    return []


def object_kind(program: str | None) -> Omitted:
    """Returns what an embedded object is, by the name of the program that made it."""
    name = (program or "").lower()
    if "equation" in name or "math" in name:
        return Omitted.EQUATION
    return Omitted.CHART if "chart" in name else Omitted.OBJECT


def _grid(table: Element, text: DrawingText) -> Grid:
    grid: Grid = []
    covered: dict[tuple[int, int], list[Block]] = {}
    rows = [row.findall("tc") for row in table.iterfind("tr")]
    for y, row in enumerate(rows):
        grid.append([])
        for x, cell in enumerate(row):
            if (y, x) in covered:
                blocks = covered[y, x]
            elif x and is_on(cell.get("hMerge")):
                blocks = grid[y][x - 1]
            elif y and is_on(cell.get("vMerge")) and x < len(grid[y - 1]):
                blocks = grid[y - 1][x]
            else:
                blocks = text.blocks(cell.find("txBody"))
                down = range(y, min(y + number(cell.get("rowSpan"), 1), len(rows)))
                across = range(x, min(x + number(cell.get("gridSpan"), 1), len(row)))
                covered |= {(below, beside): blocks for below in down for beside in across}
            grid[y].append(blocks)
    return grid


def _diagram(text: DrawingText) -> list[Block]:
    """Returns SmartArt as a nested list. It stores its boxes in any order, and their tree apart."""
    data = text.part.root
    if data.find("ptLst") is None:
        text.findings.omit(Omitted.DIAGRAM)
    boxes = {pt.get("modelId"): on_one_line(text.blocks(pt.find("t"))) for pt in data.iter("pt")}
    links = [each for each in data.iter("cxn") if each.get("type", "parOf") == "parOf"]
    children = defaultdict(list)
    for link in sorted(links, key=lambda link: number(link.get("srcOrd"))):
        children[link.get("srcId")].append(link.get("destId"))
    nested = {link.get("destId") for link in links}
    waiting = [(box, 0) for box in reversed(boxes) if box not in nested]
    blocks = []
    while waiting:
        box, level = waiting.pop()
        if runs := boxes.pop(box, ()):
            blocks.append(Block(Kind.ITEM, runs, level=level, marker="•"))
        waiting += [(child, level + bool(runs)) for child in reversed(children.pop(box, []))]
    for filled in data.iterfind("ptLst/pt/spPr[blipFill]"):
        blocks += picture_blocks(filled, text)
    return blocks
