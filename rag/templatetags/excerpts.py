"""Shows each excerpt of a source-only answer as a card."""

import re
from typing import NamedTuple

from django import template
from django.utils.safestring import SafeString, mark_safe

from rag.source_only.drawing import AFTER_MARKER, HEADING
from resources.citations.citation import Citation
from resources.citations.html import render_cited
from resources.citations.text import MARKER, CitedText

register = template.Library()

_BEFORE_AN_EXCERPT = re.compile(f"\n\n(?={HEADING})")
_ITEM_WITH_MARKER = re.compile(r"<li>(?=[^\s<]+&nbsp;)")


class Card(NamedTuple):
    html: SafeString
    citations: list[Citation]


@register.filter
def excerpt_cards(answer: CitedText) -> list[Card]:
    """Returns the answer's opening words, and then a card for each excerpt."""
    cards = []
    for text in _BEFORE_AN_EXCERPT.split(answer.text):
        html = render_cited(CitedText(text, answer.citations)).replace(AFTER_MARKER, "&nbsp;")
        html = _ITEM_WITH_MARKER.sub('<li class="own-marker">', html)
        html = html.replace("<strong>", "<mark>").replace("</strong>", "</mark>")
        cited = [answer.citations[int(number) - 1] for number in MARKER.findall(text)]
        cards.append(Card(mark_safe(html), cited))
    return cards


@register.filter
def has_excerpts(answer: CitedText) -> bool:
    return bool(_BEFORE_AN_EXCERPT.search(answer.text))
