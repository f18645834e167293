"""The viewer: a fragment for the panel beside the work, or a page of its own."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from resources.access import access_material
from resources.citations.citation import Citation
from resources.extraction.rendering.pages import PAGE_MIME_TYPE
from resources.viewer.pictures import PAGE_WIDTH, page_image
from resources.viewer.sheet import Sheet, open_sheet
from wolfmed.errors import NotFound
from wolfmed.web.http import StudentRequest


@require_safe
@never_cache
def citation(request: StudentRequest, token: str) -> HttpResponse:
    cited = Citation.from_token(token)
    try:
        sheet = open_sheet(request.user, cited.uri, citation=cited, **_choices(request))
    except NotFound:
        sheet = None
    return _show(request, sheet, cited)


@require_safe
@never_cache
def source(request: StudentRequest) -> HttpResponse:
    return _show(request, open_sheet(request.user, request.GET.get("uri", ""), **_choices(request)))


@require_safe
@cache_control(private=True, no_cache=True)
def picture(request: StudentRequest, material_id: UUID, number: int) -> HttpResponse:
    """Serves a page's image. The browser may keep it, but access is checked on every use."""
    material = access_material(request.user, material_id)
    etag = f'"{material.sha256[:16]}-{number}-{PAGE_WIDTH}"'
    return get_conditional_response(request, etag=etag) or HttpResponse(
        page_image(material, number), PAGE_MIME_TYPE, headers={"ETag": etag}
    )


def _choices(request: StudentRequest) -> dict[str, Any]:
    typed = request.GET.get("page", "").strip()
    page = int(typed[:9]) if typed.isdecimal() else None
    return {"page": page, "as_text": request.GET.get("view") == "text"}


def _show(
    request: StudentRequest, sheet: Sheet | None, cited: Citation | None = None
) -> HttpResponse:
    in_panel = bool(request.htmx)
    context = {"sheet": sheet, "citation": cited, "in_panel": in_panel}
    return render(request, "sources/viewer.html" if in_panel else "sources/page.html", context)
