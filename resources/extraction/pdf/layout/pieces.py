"""Joins the pieces of one printed line that are drawn apart, such as a marker and its words."""

import re

from resources.blocks.model import Run
from resources.extraction.characters.scripts import raised
from resources.extraction.pdf.layout.bands import bands_of
from resources.extraction.pdf.layout.line_runs import replace_part, runs_of
from resources.extraction.pdf.shapes import Line
from resources.text.lists import BULLETS, marker_of

# In ems.
_MAX_MARKER_GAP = 4
_MAX_WORD_GAP = 0.45
_MAX_MARKER_LENGTH = 8
LEADER = re.compile(r"(?:\. ?){6}")


def join_pieces(lines: list[Line]) -> set[Line]:
    """Adds each piece to the line that it belongs to, and returns the pieces that are now spent."""
    spent: set[Line] = set()
    for band in bands_of(lines):
        first = band[0]
        for line in band[1:]:
            gap = (line.left - first.right) / line.size
            rise = (first.baseline - line.baseline) / first.size
            is_raised = line.size < 0.85 * first.size and 0.18 < rise < 0.6
            is_level = abs(rise) < 0.3 or is_raised
            # Within a row, a dash or a number is a cell.
            may_open = first is band[0] or first.text in BULLETS
            if may_open and gap < _MAX_MARKER_GAP and _is_marker(first.text):
                _write_both(line, first, line, " ")
                spent.add(first)
                first = line
            elif is_level and (gap < _MAX_WORD_GAP or _is_led(first, line)):
                if is_raised and gap < _MAX_WORD_GAP:
                    word = line.text.partition(" ")[0]
                    replace_part(line, 0, len(word), runs_of(line)[0]._replace(text=raised(word)))
                _write_both(first, first, line, " " if gap > 0.12 else "")
                spent.add(line)
            else:
                first = line
    return spent


def _is_marker(text: str) -> bool:
    marker = marker_of(f"{text} ") if len(text) <= _MAX_MARKER_LENGTH else None
    return bool(marker and marker.printed == text)


def _is_led(first: Line, line: Line) -> bool:
    """Tells whether a row of dots leads from one to the other, as in a table of contents."""
    return bool(LEADER.search(first.text[-14:]) or LEADER.match(line.text))


def _write_both(kept: Line, left: Line, right: Line, between: str) -> None:
    ending, opening = runs_of(left), runs_of(right)
    space = Run(between, ending[-1].style & opening[0].style)
    kept.runs = tuple(run for run in (*ending, space, *opening) if run.text)
    kept.joined = (*left.characters, *right.characters)
    kept.text, kept.left, kept.right = left.text + between + right.text, left.left, right.right
