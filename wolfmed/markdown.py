"""Markdown from students and models, as HTML that can load and run nothing."""

import nh3
from django.utils.html import linebreaks
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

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
_MAX_BLOCK_TOKENS = 150_000


class _TooManyTokens(Exception):
    pass


def _limit_tokens(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if len(state.tokens) > _MAX_BLOCK_TOKENS:
        raise _TooManyTokens
    return False


_parser.block.ruler.before("table", "count", _limit_tokens)


def render_markdown(text: str) -> SafeString:
    try:
        html = _parser.render(text)
    except _TooManyTokens:
        html = linebreaks(text, autoescape=True)
    return mark_safe(_cleaner.clean(html))
