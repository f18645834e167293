"""Removes running headers, footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from resources.extraction.pdf.shapes import Block, Page

_MARGIN = 0.12
_NUMBER = re.compile(r"\d{1,4}")
_PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:(?:strona|str\.|page) )?(\w+)(?: ?(?:/|z|of) ?\d+)?[-–—. ]*", re.IGNORECASE
)
# Left and right pages may differ, and a chapter's first page has no header.
_NEARBY_PAGES = 4

Place = tuple[int, int]


def is_in_margin(block: Block) -> bool:
    return block.line_count <= 3 and (block.bottom < _MARGIN or block.top > 1 - _MARGIN)


def strip_headers_footers(pages: list[Page], body_size: float) -> list[Page]:
    """Removes what repeats in the margins of nearby pages, or counts up with them."""
    candidates = {
        (page.number, index): block
        for page in pages
        for index, block in enumerate(page.blocks)
        # Larger text is a slide's title, however often it repeats.
        if is_in_margin(block) and block.size < 1.15 * body_size and not _is_in_table(page, index)
    }
    seen: dict[tuple[str, int], list[Place]] = defaultdict(list)
    for place, block in candidates.items():
        for pattern in _patterns(block.text, place[0]):
            seen[pattern, block.top < 0.5].append(place)

    repeated: set[Place] = set()
    for (pattern, _), places in seen.items():
        repeats = _repeats(places, candidates)
        if len(repeats) < (3 if len(pages) > 3 else 2):
            continue
        # A slide that is built up step by step repeats its own last line: that is kept once.
        may_be_content = candidates[repeats[0]].size > 0.95 * body_size and "\0" not in pattern
        repeated.update(
            repeats[1:] if may_be_content and len(repeats) < len(pages) / 3 else repeats
        )

    stripped = []
    for page in pages:
        kept = [
            block
            for index, block in enumerate(page.blocks)
            if (page.number, index) not in repeated and not _is_own_number(page, index)
        ]
        stripped.append(page._replace(blocks=kept))
    return stripped if any(page.blocks for page in stripped) else pages


def _repeats(places: list[Place], blocks: dict[Place, Block]) -> list[Place]:
    found: set[Place] = set()
    for one, other in pairwise(places):
        is_level = abs(blocks[one].top - blocks[other].top) < 0.01
        if is_level and 0 < other[0] - one[0] <= _NEARBY_PAGES:
            found |= {one, other}
    return sorted(found)


def _is_in_table(page: Page, index: int) -> bool:
    """A table's header repeats on each page too, but says what its columns mean."""
    return any(
        above.text[:2] == below.text[:2] == "| " and 0 < below.top - above.bottom < 0.02
        for above, below in pairwise(page.blocks[max(0, index - 1) : index + 2])
    )


def _patterns(text: str, page_number: int) -> Iterator[str]:
    """Numbers must stay the same or keep step with the page: a dose that changes is content."""
    yield text
    for found in _NUMBER.finditer(text):
        offset = int(found[0]) - page_number
        yield f"{text[: found.start()]}\0{offset}\0{text[found.end() :]}"
        # Beside the page number, at either end, a header may name a section that changes.
        if text.startswith(f"| {found[0]} | ") or text.endswith(f" | {found[0]} |"):
            yield f"\0{offset}"


def _is_own_number(page: Page, index: int) -> bool:
    """Whether a block is the page's number, alone or between the parts of a header."""
    block = page.blocks[index]
    if 0 < index < len(page.blocks) - 1 or _is_in_table(page, index):
        return False
    if not (is_in_margin(block) or (block.top > 0.8 and block.text.isdigit())):
        return False
    cells = block.text.strip("| ").split(" | ")
    found = _PAGE_NUMBER.fullmatch(cells[len(cells) // 2]) if len(cells) in (1, 3) else None
    return bool(found and found[1] in (str(page.number), page.label))
