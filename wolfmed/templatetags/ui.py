"""Tags that every template has without loading them."""

from functools import cache

from django import template
from lucide.templatetags.lucide import lucide

from wolfmed.markdown import render_markdown

register = template.Library()
register.filter("markdown", render_markdown)


@register.simple_tag
@cache
def icon(name: str, size: int = 18) -> str:
    return lucide(name, size=size, aria_hidden="true", **{"class": "icon"})
