"""Decides what the viewer shows for a source or a citation."""

from contextlib import suppress
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from resources.access import access_material
from resources.citations.citation import Citation
from resources.citations.quotes import find_quote
from resources.extraction.rendering.pages import Box
from resources.index.documents import page_of
from resources.models import Material
from resources.registry import access_resource, read_resource
from resources.schemes.base import Resource
from resources.schemes.materials import Materials
from resources.viewer.drawn import can_be_drawn, drawn_pages, page_of_quote
from resources.viewer.pictures import has_pictures, quote_boxes
from resources.viewer.text import marked, render_extracted
from wolfmed.accounts.models import User
from wolfmed.errors import UserError
from wolfmed.markdown import render_markdown


@dataclass
class Sheet:
    """One page of a source, or all of a source that has no pages."""

    resource: Resource
    material: Material | None
    number: int | None = None
    page_count: int | None = None
    label: str = ""
    has_picture: bool = False
    shows_picture: bool = False
    # Where "Original" leads from the text of a document that has pages only as it is drawn.
    drawn_number: int | None = None
    boxes: list[Box] = field(default_factory=list)
    html: str = ""
    is_cited_page: bool = False
    warnings: list[str] = field(default_factory=list)


def open_sheet(
    user: User,
    uri: str,
    *,
    page: int | None = None,
    as_text: bool = False,
    citation: Citation | None = None,
) -> Sheet:
    """Returns a source's page to show, or raises NotFound if it is gone or forbidden."""
    resource = access_resource(user, uri)
    is_material = resource.type == Materials.type
    material = access_material(user, resource.identifier) if is_material else None
    sheet = Sheet(resource, material, is_cited_page=citation is not None)
    if material and material.page_count:
        cited = _clamp_page(citation.page if citation else None, material.page_count)
        sheet.page_count = material.page_count
        sheet.number = cited if page is None else _clamp_page(page, material.page_count)
        sheet.is_cited_page &= sheet.number == cited
        sheet.has_picture = has_pictures(material)
        sheet.shows_picture = sheet.has_picture and not as_text

    text, sheet.label = _text_and_label(sheet)
    quote = citation.quote if citation and sheet.is_cited_page else ""
    span = find_quote(quote, text) if quote else None
    if citation and citation.version not in (None, resource.version):
        sheet.warnings.append(_("This source has changed since it was quoted."))
    if quote and not span:
        sheet.warnings.append(_("These exact words were not found here. Check them yourself."))
    if material:
        sheet.warnings += _warnings_about(material, sheet.number)

    # Placing a quote on the picture forgives misread letters, so only a proven one is placed.
    if sheet.shows_picture and span:
        _find_quote_boxes(sheet, quote)
    elif material and can_be_drawn(material) and not _is_hidden_slide(sheet):
        sheet.has_picture, sheet.drawn_number = as_text, page
        if not as_text and (span or not quote):
            _show_as_drawn(sheet, page, citation if span else None)
    if not sheet.shows_picture:
        is_markdown = material is None
        sheet.html = marked(text, span, render_markdown if is_markdown else render_extracted)
    return sheet


def _is_hidden_slide(sheet: Sheet) -> bool:
    """Tells whether it is one. Its picture would not show that it is hidden."""
    blocks = page_of(sheet.resource, sheet.number).blocks if sheet.number else []
    return bool(blocks) and all(block.is_hidden for block in blocks)


def _show_as_drawn(sheet: Sheet, page: int | None, citation: Citation | None) -> None:
    """Turns to an Office file's drawn page, unless that would lose sight of the quote."""
    assert sheet.material
    if not (pages := drawn_pages(sheet.material)):
        return
    sheet.has_picture = True
    # A slide is its own page. A document has pages only as it is drawn.
    cited = sheet.number
    if citation and not cited:
        cited = page_of_quote(pages, citation.quote, citation.heading)
    number = sheet.number or _clamp_page(page or cited, len(pages))
    if citation and number == cited:
        with suppress(UserError):
            sheet.boxes = quote_boxes(sheet.material, number, citation.quote)
    if citation and page is None and not sheet.boxes:
        sheet.drawn_number = number
        return
    sheet.is_cited_page &= number == cited
    sheet.number, sheet.page_count, sheet.shows_picture = number, len(pages), True


def _clamp_page(number: int | None, page_count: int) -> int:
    return min(max(number or 1, 1), page_count)


def _text_and_label(sheet: Sheet) -> tuple[str, str]:
    if not sheet.resource.is_ready:
        return "", ""
    if sheet.number:
        page = page_of(sheet.resource, sheet.number)
        return page.text, page.label
    return "\n\n".join(page.text for page in read_resource(sheet.resource).pages), ""


def _warnings_about(material: Material, number: int | None) -> list[str]:
    if material.status != Material.Status.READY:
        return list(material.notices) or [_("This file is still being read.")]
    if number in material.unread_pages:
        return [_("This page is a scan that has not been read, so searches leave it out.")]
    if number in material.transcribed_pages:
        return [_("A language model transcribed this page. Check figures against the picture.")]
    return []


def _find_quote_boxes(sheet: Sheet, quote: str) -> None:
    assert sheet.material and sheet.number
    try:
        sheet.boxes = quote_boxes(sheet.material, sheet.number, quote)
    except UserError as error:
        sheet.warnings.append(str(error))
    if not sheet.boxes:
        sheet.warnings.append(
            _("The quote cannot be marked on the picture. The text view shows it.")
        )
