"""Writes each page's text, with what only the whole document shows: headings and footers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import mode

from resources.blocks import model
from resources.blocks.stored_text import page_from_text
from resources.extraction.hyphens import settle_hyphens
from resources.extraction.markup import heading, join_blocks
from resources.extraction.pdf.headers_footers import strip_headers_footers
from resources.extraction.pdf.shapes import Block, Page
from resources.extraction.result import OutlineEntry

Style = tuple[int, bool]

_MAX_HEADING_LENGTH = 200
_SECTION_NUMBER = re.compile(r"^(?:- )?(?:[\dIVXA-H]+[. ])*")
_WORD = re.compile(r"[^\W\d_]{3}")
_NOT_A_HEADING = re.compile(r"^\| |^- \D|^- \d+\)|^- .*[:?]$|[,;=]$|\w{3}\.$|(?:\. ?){4}")


def assemble(pages: list[Page], outline: list[OutlineEntry]) -> list[model.Page]:
    body = _usual_style(block for page in pages for block in page.blocks)
    pages = strip_headers_footers(pages, body[0])
    listed: dict[int | None, dict[str, int]] = defaultdict(dict)
    for entry in outline:
        listed[entry.page].setdefault(_title_key(entry.title), entry.level)

    headings = [_headings(page, body, listed[page.number]) for page in pages]
    levels = _levels(
        (_style(page.blocks[index]), level)
        for page, found in zip(pages, headings, strict=True)
        for index, level in found.items()
    )
    texts = []
    for page, found in zip(pages, headings, strict=True):
        blocks = [block.text for block in page.blocks]
        for index, level in found.items():
            title = blocks[index].removeprefix("- ")
            blocks[index] = heading(title, level or levels[_style(page.blocks[index])])
        texts.append(join_blocks(blocks))
    return [
        page_from_text(text, page.number, page.label)
        for page, text in zip(pages, settle_hyphens(texts), strict=True)
    ]


def _style(block: Block) -> Style:
    return round(block.size), block.is_bold


def _usual_style(blocks: Iterable[Block]) -> Style:
    lengths: Counter[Style] = Counter()
    for block in blocks:
        # Longer text counts for more, so that a short page's title does not pass for its body.
        lengths[_style(block)] += len(block.text) * (3 if block.text[-1] == "." else 1)
    return max(lengths, key=lambda style: lengths[style], default=(0, False))


def _title_key(title: str) -> str:
    """An outline may leave out the number that is printed before a title."""
    return "".join(filter(str.isalnum, _SECTION_NUMBER.sub("", title))).casefold()


def _headings(page: Page, body: Style, listed: dict[str, int]) -> dict[int, int | None]:
    """The indexes of the page's headings, each with its level if the outline gives one."""
    size, is_bold = body
    if sum(len(block.text) for block in page.blocks) > 2 * _MAX_HEADING_LENGTH:
        size = max(size, _usual_style(page.blocks)[0])
    found: dict[int, int | None] = {}
    for index, block in enumerate(page.blocks):
        text = block.text
        if len(text) > _MAX_HEADING_LENGTH or block.line_count > 4:
            continue
        is_larger = block.size > 1.14 * size
        is_bolder = block.is_bold and not is_bold and block.size > 0.95 * size and len(text) < 100
        if listed and (key := _title_key(text)) in listed and key and text[0] != "|":
            found[index] = listed.pop(key)
        elif (is_larger or is_bolder) and _WORD.search(text) and not _NOT_A_HEADING.search(text):
            found[index] = None
    return found


def _levels(headings: Iterable[tuple[Style, int | None]]) -> dict[Style, int]:
    """A style has the level that the outline gives it, or else the one below the next larger."""
    known: dict[Style, list[int]] = defaultdict(list)
    uses: Counter[Style] = Counter()
    for style, level in headings:
        uses[style] += 1
        if level:
            known[style].append(level)
    levels, above = {}, 0
    for style in sorted(uses, reverse=True):
        levels[style] = mode(known[style]) if style in known else above + 1
        # A title page's many sizes must not push the chapters down.
        if style in known or uses[style] > 1 or not above:
            above = levels[style]
    return levels
