"""Finds a quote among the pieces of text drawn on a page."""

import unicodedata
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple


class Box(NamedTuple):
    """A part of the page as it is shown, in fractions of its width and height."""

    left: float
    top: float
    width: float
    height: float


# Shorter shared runs happen by chance.
_MIN_RUN = 8
_MIN_SHARE = 0.75


def find_quote(quote: str, pieces: Sequence[str]) -> list[int]:
    """Indexes of the pieces (characters or words) that show the quote, in order."""
    folded = [_fold(piece) for piece in pieces]
    owners = [index for index, letters in enumerate(folded) for _ in letters]
    found: dict[int, None] = {}
    for start, length in _runs(_fold(quote), "".join(folded)):
        found |= dict.fromkeys(range(owners[start], owners[start + length - 1] + 1))
    return list(found)


def line_boxes(boxes: Iterable[Box]) -> list[Box]:
    """Merge the boxes of consecutive pieces into one a line."""
    lines: list[Box] = []
    for box in boxes:
        if lines and _same_line(lines[-1], box):
            last = lines.pop()
            left, top = min(last.left, box.left), min(last.top, box.top)
            right = max(last.left + last.width, box.left + box.width)
            bottom = max(last.top + last.height, box.top + box.height)
            box = Box(left, top, right - left, bottom - top)
        lines.append(box)
    return lines


def _same_line(line: Box, box: Box) -> bool:
    overlap = min(line.top + line.height, box.top + box.height) - max(line.top, box.top)
    return overlap > 0.4 * min(line.height, box.height)


def _fold(text: str) -> str:
    """Bare letters and digits, which no repair of spaces, hyphens or accents changes."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("ł", "l")
    return "".join(letter for letter in letters if letter.isalnum() and letter != "ˇ")


def _runs(quote: str, page: str) -> list[tuple[int, int]]:
    if not quote:
        return []
    if (start := page.find(quote)) >= 0:
        return [(start, len(quote))]
    # Cells and columns may be drawn in another order than they are read, and OCR misreads letters.
    matcher = SequenceMatcher(None, quote, page, autojunk=False)
    runs = [(run.b, run.size) for run in matcher.get_matching_blocks() if run.size >= _MIN_RUN]
    return runs if sum(length for _, length in runs) >= _MIN_SHARE * len(quote) else []
