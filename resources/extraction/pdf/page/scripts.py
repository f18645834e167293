"""Reads raised and lowered text, without which 10⁹ reads as 109."""

import re
from bisect import bisect_left

from resources.extraction.characters.scripts import lowered, raised
from resources.extraction.pdf.page.glyphs import ACCENTS, Glyphs
from resources.extraction.pdf.page.mending import Edits
from resources.extraction.pdf.shapes import Line

# Apart, each is found many times faster.
_SHIFTABLE = re.compile(r"[-+−–0-9](?:(?<=[0-9])[0-9]+)?"), re.compile(r"o(?= ?C\b)")


def shifted_text(glyphs: Glyphs, lines: list[Line], edits: dict[int, str]) -> Edits:
    text = glyphs.text
    suspects = {found.end() - 1 for kind in _SHIFTABLE for found in kind.finditer(text)}
    # PDFium breaks a line at a raised letter, and the break has been edited out since.
    suspects.update(index + 1 for index in edits if text[index] == "\n")
    if not glyphs.is_dense:
        suspects.update(
            s.start for s in glyphs.spans if edits.get(s.start, text[s.start]).isalnum()
        )
    ordered = sorted(suspects)
    for line in lines:
        done = line.start
        for start in ordered[bisect_left(ordered, done) : bisect_left(ordered, line.end)]:
            if start < done or text[start] in ACCENTS:
                continue
            height = glyphs.origin(start)[1]
            rise = (line.baseline - height) / line.size
            if not (0.18 < rise < 0.75 or -0.6 < rise < -0.06):
                continue
            span = _level_span(glyphs, start, range(done, line.end), height)
            if _stands_out(glyphs, line, span, edits):
                done = span.stop
                own = "".join(edits.get(index, text[index]) for index in span)
                yield from ((index, "") for index in span)
                yield span.start, (raised if rise > 0 else lowered)(own)


def _level_span(glyphs: Glyphs, index: int, within: range, height: float) -> range:
    """Returns the characters around the index that share its height, spaces between included."""

    def reach(step: int) -> int:
        last = at = index
        while (at := at + step) in within and abs(at - last) <= 2:
            if not glyphs.text[at].isspace():
                if abs(glyphs.origin(at)[1] - height) >= 0.3:
                    break
                last = at
        return last

    return range(reach(-1), reach(1) + 1)


def _stands_out(glyphs: Glyphs, line: Line, span: range, edits: dict[int, str]) -> bool:
    """In the text layer of a crooked scan whole words drift off the line; they are not shifted."""
    start = span.start
    is_smaller = glyphs.size(start) < 0.85 * line.size
    if not is_smaller and glyphs.text[start].isalpha() and len(span) > 1:
        return False
    before = start - 1
    while before > line.start and glyphs.text[before] in "\r\n" and edits.get(before) == "":
        before -= 1
    if start > line.start and not glyphs.text[before].isspace():
        return abs(glyphs.origin(before)[1] - glyphs.origin(start)[1]) > 0.06 * line.size
    return len(span) < 10 and is_smaller
