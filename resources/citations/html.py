"""A CitedText as HTML. Our marks are added after the Markdown has been sanitised."""

import re

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from resources.citations.text import GENERAL_END, GENERAL_START, MARKER, UNCONFIRMED, CitedText
from resources.text.sentences import sentence_spans
from wolfmed.markdown import render_markdown

_GENERAL = re.compile(rf"{GENERAL_START}(.*?)(?:{GENERAL_END}|\Z)", re.S)
_CLAIM_START = re.compile(r"<(?:p|li|td|th|h\d|br|pre)>|⟧\s+(?=\S)")
_TAG = re.compile(r"<[^>]*>")
_TEXT_NODE = re.compile(r"(?:(?<=>)|\A)[^<]+")


def render_cited(cited: CitedText) -> SafeString:
    sections = []
    for index, section in enumerate(_GENERAL.split(cited.text)):
        html = _underline_unconfirmed(render_markdown(section))
        if index % 2:
            html = format_html(
                '<div class="general-knowledge"><p class="eyebrow">{}</p>\n{}</div>\n',
                _("General knowledge, not from your sources"),
                mark_safe(html),
            )
        sections.append(html)
    return mark_safe(MARKER.sub(lambda found: _link(cited, int(found[1])), "".join(sections)))


def _link(cited: CitedText, number: int) -> str:
    citation = cited.citations[number - 1]
    source = citation.where
    return format_html(
        '<a class="marker" href="{}" data-source-link title="{}" aria-label="{}">{}</a>',
        citation.url,
        source,
        _("Source %(number)s: %(source)s") % {"number": number, "source": source},
        number,
    ).replace("\n", " ")


def _underline_unconfirmed(html: str) -> str:
    *doubted, rest = html.split(UNCONFIRMED)
    label = format_html(' <span class="badge warning">{}</span>', _("unconfirmed"))
    pieces = []
    for piece in doubted:
        start = max((found.end() for found in _CLAIM_START.finditer(piece)), default=0)
        spans = sentence_spans(_TAG.sub(lambda tag: " " * len(tag[0]), piece[start:]))
        start += spans[-1][0] if len(spans) > 1 else 0
        # Text node by text node, so that the span never straddles an emphasis.
        sentence = _TEXT_NODE.sub(r'<span class="unconfirmed">\g<0></span>', piece[start:])
        pieces += [piece[:start], sentence, label]
    return "".join([*pieces, rest])
