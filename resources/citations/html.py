"""A CitedText as HTML. Our marks are added after the Markdown has been sanitised."""

import re

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from resources.citations.text import (
    GENERAL_END,
    GENERAL_START,
    MARKER,
    UNCITED,
    UNCONFIRMED,
    CitedText,
)
from resources.text.sentences import sentence_spans
from wolfmed.markdown import render_markdown

_GENERAL = re.compile(rf"{GENERAL_START}(.*?)(?:{GENERAL_END}|\Z)", re.S)
_SENTENCE_MARK = re.compile(f"({re.escape(UNCONFIRMED)}|{re.escape(UNCITED)})")
_CLAIM_START = re.compile(r"<(?:p|li|tr|h\d|br|pre)>|⟧[.,;:]?\s+(?=\S)")
_OUTER_BARS = re.compile(r"^\| | \|$", re.M)
_TAG = re.compile(r"<[^>]*>")
_TEXT_NODE = re.compile(r"(?:(?<=>)|\A)(?!\s*(?:<|\Z))[^<]+")


def render_cited(cited: CitedText) -> SafeString:
    sections = []
    for index, section in enumerate(_GENERAL.split(cited.text)):
        html = _style_sentences(render_markdown(section))
        if index % 2:
            html = format_html(
                '<div class="general-knowledge"><p class="eyebrow">{}</p>\n{}</div>\n',
                _("General knowledge, not from your sources"),
                mark_safe(html),
            )
        sections.append(html)
    return mark_safe(MARKER.sub(lambda found: _link(cited, int(found[1])), "".join(sections)))


def _link(cited: CitedText, number: int) -> str:
    """Returns the marker, with all that static/js/quotes.js shows beside it."""
    citation = cited.citations[number - 1]
    source = _("Source %(number)s: %(source)s") % {"number": number, "source": citation.where}
    return format_html(
        '<a class="marker {}" href="{}" data-source-link aria-label="{}" data-verdict="{}" '
        'data-reason="{}" data-subject="{}" data-quote="{}" data-where="{}">{}</a>',
        citation.status,
        citation.url,
        f"{source}. {citation.status_label}",
        citation.status_label,
        citation.reason,
        citation.subject,
        _OUTER_BARS.sub("", citation.quote),
        citation.where,
        number,
    ).replace("\n", "&#10;")


def _style_sentences(html: str) -> str:
    """Sets apart each sentence that failed a check or cites nothing."""
    *marked, rest = _SENTENCE_MARK.split(html)
    badge = format_html(' <span class="badge warning">{}</span>', _("unconfirmed"))
    pieces = []
    for piece, mark in zip(marked[::2], marked[1::2], strict=True):
        start = max((found.end() for found in _CLAIM_START.finditer(piece)), default=0)
        words = MARKER.sub(_blanked, _TAG.sub(_blanked, piece[start:]))
        spans = sentence_spans(words)
        start += spans[-1][0] if len(spans) > 1 else 0
        start = len(piece) - len(piece[start:].lstrip())
        style, label = ("uncited", "") if mark == UNCITED else ("unconfirmed", badge)
        # Text node by text node, so that the span never straddles an emphasis.
        sentence = _TEXT_NODE.sub(rf'<span class="{style}">\g<0></span>', piece[start:])
        pieces += [piece[:start], sentence, label]
    return "".join([*pieces, rest])


def _blanked(found: re.Match[str]) -> str:
    return " " * len(found[0])
