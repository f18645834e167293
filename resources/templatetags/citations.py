import re

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from resources.citations.html import render_cited
from resources.text.tables import cells_of, is_rule, write_row
from resources.viewer.text import render_extracted

register = template.Library()
register.filter("cited_html", render_cited)

_MARKUP = re.compile(r"^(?:[-*]|#{1,6}) +(?=[^\d ])|(?<!\w)\*\*(?=\S)|(?<=\S)\*\*(?!\w)")


@register.simple_tag
def blockquote(quote: str) -> SafeString:
    """A table's row keeps its cells: any sign between two quantities would read as arithmetic."""
    lines = [line.strip() for line in quote.splitlines()]
    lines = [_MARKUP.sub("", line) for line in lines if not is_rule(line)]
    lines = [write_row(cells_of(line)) if " | " in line else line for line in lines]
    html = SafeString(render_extracted("\n".join(lines)))
    return format_html('<blockquote class="quote">{}</blockquote>', html)
