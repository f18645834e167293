from typing import Any

from django import template
from django.template import Context

from resources.citations.citation import Citation
from resources.viewer.scan_lines import ScanLines

register = template.Library()


@register.inclusion_tag("sources/scan_lines.html", takes_context=True)
def scan_lines(context: Context, citation: Citation, number: int | None = None) -> dict[str, Any]:
    """Shows the pictures of the lines that a scanned quote was read from, by an answer's number."""
    request = getattr(context, "request", None) or context.get("request")
    if request is None or not request.user.is_authenticated:
        return {}
    lines = vars(request).setdefault("scan_lines", ScanLines(request.user))
    return {"urls": lines.of(citation), "number": number, "status": citation.status}
