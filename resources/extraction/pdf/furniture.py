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


def strip_furniture(pages: list[Page], body_size: float) -> list[Page]:
    """Furniture repeats in the margins of nearby pages, or counts up with them."""
    candidates = {
        (page.number, index): block
        for page in pages
        for index, block in enumerate(page.blocks)
        # Larger text is a slide's title, however often it repeats.
        if is_in_margin(block) and block.size < 1.15 * body_size and not _heads_table(page, index)
    }
    seen: dict[tuple[str, int], list[Place]] = defaultdict(list)
    for place, block in candidates.items():
        for pattern in _patterns(block.text, place[0]):
            seen[pattern, block.top < 0.5].append(place)

    furniture: set[Place] = set()
    for places in seen.values():
        if len({number for number, _ in places}) >= (3 if len(pages) > 3 else 2):
            for one, other in pairwise(places):
                is_level = abs(candidates[one].top - candidates[other].top) < 0.01
                if is_level and 0 < other[0] - one[0] <= _NEARBY_PAGES:
                    furniture |= {one, other}

    stripped = []
    for page in pages:
        kept = [
            block
            for index, block in enumerate(page.blocks)
            if (page.number, index) not in furniture and not _is_own_number(block, page)
        ]
        stripped.append(page._replace(blocks=kept))
    return stripped if any(page.blocks for page in stripped) else pages


def _heads_table(page: Page, index: int) -> bool:
    """A table's header repeats on each page too, but says what its columns mean."""
    rows = page.blocks[index : index + 2]
    return (
        len(rows) == 2
        and all(row.text.startswith("| ") for row in rows)
        and 0 < rows[1].top - rows[0].bottom < 0.02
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


def _is_own_number(block: Block, page: Page) -> bool:
    found = _PAGE_NUMBER.fullmatch(block.text) if len(block.text) < 25 else None
    is_outermost = block is page.blocks[0] or block is page.blocks[-1]
    is_near_edge = block.bottom < _MARGIN or block.top > 0.8
    return bool(
        found and is_outermost and is_near_edge and found[1] in (str(page.number), page.label)
    )
