"""Markdown from students and models, as HTML that can load and run nothing."""

import time

import nh3
from django.utils.html import linebreaks
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from wolfmed.markdown_rules import keep_signs

_TAGS = {
    *("p", "br", "hr", "blockquote", "pre", "code", "em", "strong", "s", "a"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li"),
    *("table", "thead", "tbody", "tr", "th", "td"),
}
_cleaner = nh3.Cleaner(
    tags=_TAGS,
    attributes={"a": {"href"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="noopener noreferrer nofollow",
)
# Raw HTML stays text, and an image stays a link: loading it would tell a stranger what was read.
_parser = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable(["table", "strikethrough"])
    .disable("image")
    # One long address, defined once and used many times, would fill the server's memory.
    .disable("reference")
    .use(keep_signs)
)
# Short rows are padded to their table's width, so a small text can ask for millions of cells.
_MAX_TOKENS = 150_000
# A run of brackets or ampersands costs the parser far more than its length.
_MAX_CPU_SECONDS = 1.0


class _TooCostly(Exception):
    pass


def _check_cost(state: StateBlock | StateInline, *place: object) -> bool:
    if len(state.tokens) > _MAX_TOKENS or time.thread_time() > state.env["deadline"]:
        raise _TooCostly
    return False


_parser.block.ruler.before("table", "cost", _check_cost)
_parser.inline.ruler.before("text", "cost", _check_cost)


def render_markdown(text: str) -> SafeString:
    """Returns the text as HTML or, if it would be too costly to parse, as it was typed."""
    try:
        html = _parser.render(text, {"deadline": time.thread_time() + _MAX_CPU_SECONDS})
    except _TooCostly:
        html = linebreaks(text, autoescape=True)
    return mark_safe(_cleaner.clean(html))
