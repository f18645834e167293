"""The first words of a resource, for lists."""

from collections.abc import Iterable
from itertools import islice

from django.utils.text import Truncator

from resources.blocks.model import Block, Kind, Page
from resources.blocks.writer import opening_of
from resources.extraction.markdown.lines import page_from_markdown

PREVIEW_CHARS = 160
_MAX_MARKDOWN_CHARS = 4000
_MAX_BLOCKS = 100


def preview_of(markdown: str) -> str:
    return preview_of_pages([page_from_markdown(markdown[:_MAX_MARKDOWN_CHARS])])


def preview_of_pages(pages: Iterable[Page]) -> str:
    """Returns the first words of the text proper, without its headings and quotations."""
    shown = (block for page in pages for block in page.blocks if not block.is_hidden)
    blocks = list(islice((block for block in shown if block.text.strip(" |")), _MAX_BLOCKS))
    body = [block for block in blocks if block.kind != Kind.HEADING and not block.is_quotation]
    words = " ".join(map(_words, body or blocks)).split()
    return Truncator(" ".join(words)).chars(PREVIEW_CHARS)[:PREVIEW_CHARS]


def _words(block: Block) -> str:
    return opening_of(block).lstrip("- ") + block.text[: 2 * PREVIEW_CHARS]
