"""Reads PowerPoint files. A slide is a page: its title, its shapes, then the speaker's notes."""

from collections.abc import Iterator

from resources.blocks.model import Block, Kind, Page
from resources.blocks.runs import plain
from resources.extraction.faults import Cause, Fault
from resources.extraction.formats.common.columns import Placed, in_reading_order, split
from resources.extraction.formats.common.findings import Findings, Read
from resources.extraction.formats.common.paragraphs import as_heading
from resources.extraction.formats.common.tables import on_one_line
from resources.extraction.formats.office.drawing_text import DrawingText
from resources.extraction.formats.office.package import Part, is_on, open_document
from resources.extraction.formats.slides.shapes import Shapes, Templates
from resources.extraction.repair import one_line

# A title that was placed by hand starts within this share of the slide's height.
_TITLE_ZONE = 0.2


def read(path: str, max_pages: int) -> Read:
    with open_document(path, "presentation") as deck:
        listed = deck.root.findall("sldIdLst/sldId")
        if len(listed) > max_pages:
            raise Fault(Cause.TOO_MANY_PAGES)
        findings, templates = Findings(), Templates(deck)
        for findings.page, entry in enumerate(listed, start=1):
            slide = deck.related(entry.get("r:id"))
            if slide is None or slide.root.tag != "sld":
                raise Fault(Cause.DAMAGED)
            blocks = _slide(slide, templates, findings)
            for block in blocks:
                block.is_hidden |= not is_on(slide.root.get("show", "1"))
            yield from findings.take()
            yield Page(blocks, findings.page, is_slide=True)


def _slide(slide: Part, templates: Templates, findings: Findings) -> list[Block]:
    shapes = Shapes(slide, templates, findings)
    title = shapes.title or _take_title(shapes.placed, templates.height)
    blocks = [Block(Kind.HEADING, as_heading(title), level=1)] if title else []
    blocks += _comments(slide, findings)
    blocks += in_reading_order(shapes.placed, findings, level=2)
    if notes := list(_notes(slide, findings)):
        blocks += [Block(Kind.HEADING, level=2), *notes]
    return blocks + shapes.unseen


def _take_title(placed: list[Placed], height: float) -> list[Block]:
    """Removes and returns a short line that stands alone at the top, above other things."""
    bands = split([box for box in placed if not box.is_picture], across=False)
    top = bands[0][0] if len(placed) > 1 and bands and len(bands[0]) == 1 else None
    if top is None or not top.is_label or top.top > _TITLE_ZONE * height:
        return []
    if top.blocks[0].kind == Kind.ITEM or top.width < height * _TITLE_ZONE:
        return []
    placed.remove(top)
    return top.blocks


def _notes(slide: Part, findings: Findings) -> Iterator[Block]:
    notes = slide.of_type("notesSlide")
    for shape in notes.root.iter("sp"):
        if shape.find(".//ph[@type='body']") is not None:
            yield from DrawingText(notes, findings).blocks(shape.find("txBody"))


def _comments(slide: Part, findings: Findings) -> Iterator[Block]:
    comments = slide.of_type("comments")
    for body in comments.root.iter("txBody"):
        yield Block(Kind.ANNOTATION, on_one_line(DrawingText(comments, findings).blocks(body)))
    for comment in comments.root.iterfind("cm/text"):
        yield Block(Kind.ANNOTATION, plain(one_line(comment.text or "")))
