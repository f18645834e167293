"""Finds a slide's shapes and their places. A placeholder inherits from its layout and master."""

from collections.abc import Callable
from typing import NamedTuple
from xml.etree.ElementTree import Element

from resources.blocks.model import Block, Kind
from resources.extraction.formats.common.columns import Placed
from resources.extraction.formats.common.findings import Findings
from resources.extraction.formats.common.paragraphs import as_heading
from resources.extraction.formats.office.drawing_text import DrawingText
from resources.extraction.formats.office.graphics import graphic_blocks, picture_blocks
from resources.extraction.formats.office.package import (
    Part,
    first_value,
    is_on,
    number,
    theme_fonts,
)
from resources.extraction.result import Omitted

Frame = tuple[float, float, float, float]

_TITLES = ("title", "ctrTitle")
_RUNNING = ("sldNum", "ftr", "dt", "hdr")
_PLACEHOLDER = "*/nvPr/ph"


class Template(NamedTuple):
    layout: Element
    master: Element
    fonts: dict[str, str]


class Templates:
    """A deck's layouts, each read once."""

    def __init__(self, deck: Part) -> None:
        self.width = number(first_value([deck.root], "sldSz", "cx"), 9_144_000)
        self.height = number(first_value([deck.root], "sldSz", "cy"), 6_858_000)
        self.default_style = deck.root.find("defaultTextStyle")
        self._read: dict[str, Template] = {}

    def of(self, slide: Part) -> Template:
        layout = slide.of_type("slideLayout")
        if layout.name not in self._read:
            master = layout.of_type("slideMaster")
            fonts = theme_fonts(master.of_type("theme"))
            self._read[layout.name] = Template(layout.root, master.root, fonts)
        return self._read[layout.name]


class Shapes:
    def __init__(self, slide: Part, templates: Templates, findings: Findings) -> None:
        self._templates = templates
        self._template = templates.of(slide)
        self._text = DrawingText(slide, findings, self._template.fonts)
        self.title: list[Block] = []
        self.placed: list[Placed] = []
        # What is switched off, or left outside the slide.
        self.unseen: list[Block] = []
        for tree in slide.root.iterfind("cSld/spTree"):
            self._read(tree, lambda frame: frame, is_hidden=False)
        if slide.root.find("cSld/controls/control") is not None:
            findings.omit(Omitted.FORM)
        # A scanned slide is often set as the background.
        if not self.placed and (fill := slide.root.find("cSld/bg//blipFill")) is not None:
            self.placed.append(Placed(picture_blocks(fill, self._text)))

    def _read(self, group: Element, place: Callable[[Frame], Frame], is_hidden: bool) -> None:
        for shape in group:
            hidden = is_hidden or is_on(first_value([shape], "*/cNvPr", "hidden"))
            if shape.tag == "grpSp":
                self._read(shape, _within(shape.find("grpSpPr/xfrm"), place), hidden)
                continue
            role, sources = self._inherited(shape)
            blocks = [] if role in _RUNNING else self._blocks(shape, role, sources)
            transforms = (each.find(path) for each in sources for path in ("spPr/xfrm", "xfrm"))
            frame = place(_frame(next((each for each in transforms if each is not None), None)))
            left, top, width, height = frame
            is_outside = left + width < 0 or left > self._templates.width
            if hidden or is_outside or top + height < 0 or top > self._templates.height:
                for block in blocks:
                    block.is_hidden = True
                self.unseen += blocks
            elif role in _TITLES and not self.title and all(block.runs for block in blocks):
                self.title = blocks
            elif blocks and self._heads_column(shape):
                title = Block(Kind.PARAGRAPH, as_heading(blocks))
                self.placed.append(Placed([title], *frame, is_heading=True))
            elif blocks:
                self.placed.append(Placed(blocks, *frame))

    def _heads_column(self, shape: Element) -> bool:
        """Tells whether it is one of the two headings of the Comparison layout."""
        is_text = first_value([shape], _PLACEHOLDER, "type") == "body"
        return is_text and self._template.layout.get("type") == "twoTxTwoObj"

    def _blocks(self, shape: Element, role: str | None, sources: list[Element]) -> list[Block]:
        if shape.tag == "pic":
            return picture_blocks(shape, self._text)
        if (graphic := shape.find("graphic/graphicData")) is not None:
            return graphic_blocks(graphic, self._text)
        if shape.tag == "contentPart":  # Handwriting.
            self._text.findings.omit(Omitted.ANNOTATION)
        if _is_arrow(shape):
            self._text.findings.omit(Omitted.DIAGRAM)
        styles = [source.find("txBody/lstStyle") for source in sources[1:]]
        if role:
            name = "titleStyle" if role in _TITLES else "bodyStyle"
            styles.append(self._template.master.find(f"txStyles/{name}"))
        blocks = self._text.blocks(shape.find("txBody"), [*styles, self._templates.default_style])
        if not blocks and shape.find("spPr/blipFill") is not None:
            return picture_blocks(shape, self._text)
        return blocks

    def _inherited(self, shape: Element) -> tuple[str | None, list[Element]]:
        """Returns a placeholder's role, and the shape followed by those that it inherits from."""
        own = shape.find(_PLACEHOLDER)
        if own is None:
            return None, [shape]
        role = own.get("type", "body")
        general = "title" if role in _TITLES else role if role in _RUNNING else "body"
        layout, master, _ = self._template
        found = _placeholders(layout, "idx", own.get("idx", "0"), "0")
        found = found or _placeholders(layout, "type", role, "body")
        return role, [shape, *found[:1], *_placeholders(master, "type", general, "body")[:1]]


def _is_arrow(shape: Element) -> bool:
    """Tells whether it is an arrow, which says "rises" or "leads to" in a way that is not read."""
    ends = (first_value([shape], f"spPr/ln/{end}", "type") for end in ("headEnd", "tailEnd"))
    return any(map(is_on, ends)) or "Arrow" in (first_value([shape], "spPr/prstGeom", "prst") or "")


def _placeholders(template: Element, attribute: str, value: str, default: str) -> list[Element]:
    return [
        shape
        for shape in template.iter("sp")
        if any(each.get(attribute, default) == value for each in shape.iterfind(_PLACEHOLDER))
    ]


def _frame(transform: Element | None, offset: str = "off", extent: str = "ext") -> Frame:
    left, top = (number(first_value([transform], offset, name)) for name in ("x", "y"))
    width, height = (number(first_value([transform], extent, name)) for name in ("cx", "cy"))
    return left, top, width, height


def _within(transform: Element | None, place: Callable[[Frame], Frame]) -> Callable[[Frame], Frame]:
    """Returns the mapping to the slide from a group, whose shapes have their own coordinates."""
    left, top, width, height = _frame(transform)
    inner_left, inner_top, inner_width, inner_height = _frame(transform, "chOff", "chExt")
    across = width / inner_width if inner_width else 1
    down = height / inner_height if inner_height else 1

    def placed(frame: Frame) -> Frame:
        x, y = left + (frame[0] - inner_left) * across, top + (frame[1] - inner_top) * down
        return place((x, y, frame[2] * across, frame[3] * down))

    return placed
