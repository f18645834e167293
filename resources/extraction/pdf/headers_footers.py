"""Removes running headers, footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from resources.blocks.model import Kind
from resources.extraction.pdf.shapes import Draft, DraftPage

_MARGIN = 0.12
_NUMBER = re.compile(r"\d{1,4}")
_PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:(?:strona|str\.|page) )?(\w+)(?: ?(?:/|z|of) ?\d+)?[-–—. ]*", re.IGNORECASE
)
# Left and right pages may differ, and a chapter's first page has no header.
_NEARBY_PAGES = 4

Place = tuple[int, int]


def is_in_margin(draft: Draft) -> bool:
    return draft.line_count <= 3 and (draft.bottom < _MARGIN or draft.top > 1 - _MARGIN)


def strip_headers_footers(pages: list[DraftPage], body_size: float) -> list[DraftPage]:
    """Removes what repeats in the margins of nearby pages, or counts up with them."""
    candidates = {
        (page.number, index): draft
        for page in pages
        for index, draft in enumerate(page.drafts)
        # Larger text is a slide's title, however often it repeats.
        if is_in_margin(draft) and 0 < draft.size < 1.15 * body_size
        if draft.block.kind != Kind.FOOTNOTE and not _is_in_table(page, index)
    }
    seen: dict[tuple[str, int], list[Place]] = defaultdict(list)
    for place, draft in candidates.items():
        for pattern in _patterns(draft.block.text, place[0]):
            seen[pattern, draft.top < 0.5].append(place)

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
            draft
            for index, draft in enumerate(page.drafts)
            if (page.number, index) not in repeated and not _is_own_number(page, index)
        ]
        stripped.append(page._replace(drafts=kept))
    return stripped if any(page.drafts for page in stripped) else pages


def _repeats(places: list[Place], drafts: dict[Place, Draft]) -> list[Place]:
    found: set[Place] = set()
    for one, other in pairwise(places):
        is_level = abs(drafts[one].top - drafts[other].top) < 0.01
        if is_level and 0 < other[0] - one[0] <= _NEARBY_PAGES:
            found |= {one, other}
    return sorted(found)


def _is_in_table(page: DraftPage, index: int) -> bool:
    """A table's header repeats on each page too, but says what its columns mean."""
    return any(
        above.block.table == below.block.table > 0 and below.top - above.bottom < 0.03
        for above, below in pairwise(page.drafts[max(0, index - 1) : index + 2])
    )


def _patterns(text: str, page_number: int) -> Iterator[str]:
    """Numbers must stay the same or keep step with the page: a dose that changes is content."""
    yield text
    for found in _NUMBER.finditer(text):
        offset = int(found[0]) - page_number
        yield f"{text[: found.start()]}\0{offset}\0{text[found.end() :]}"
        # Beside the page number, at either end, a header may name a section that changes.
        if text.startswith(f"{found[0]} | ") or text.endswith(f" | {found[0]}"):
            yield f"\0{offset}"


def _is_own_number(page: DraftPage, index: int) -> bool:
    """Tells whether a block is the page's number, alone or between the parts of a header."""
    draft = page.drafts[index]
    if not draft.size or not (
        is_in_margin(draft) or (draft.top > 0.8 and draft.block.text.isdigit())
    ):
        return False
    is_inner = any(d.size for d in page.drafts[:index]) and any(
        d.size for d in page.drafts[index + 1 :]
    )
    if is_inner or _is_in_table(page, index):
        return False
    cells = draft.block.text.split(" | ")
    found = _PAGE_NUMBER.fullmatch(cells[len(cells) // 2]) if len(cells) in (1, 3) else None
    return bool(found and found[1] in (str(page.number), page.label))
