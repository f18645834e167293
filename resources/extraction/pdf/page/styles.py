"""Finds which characters are struck out, bold or highlighted."""

from collections.abc import Iterator

from resources.extraction.characters.symbols import UNDERLINED_SIGNS
from resources.extraction.pdf.page.glyphs import BLANKS, Glyphs
from resources.extraction.pdf.page.mending import Edits
from resources.extraction.pdf.shapes import Line, Rect, Rule

# In ems above the baseline. An underline is below it, and a table's rule above the letters.
_STRIKE_HEIGHTS = (0.12, 0.56)
# In ems. A rule that runs further beyond the text belongs to a chart or a frame.
_MAX_OVERSHOOT = 2.5
_MAX_BARS = 2000
# In points.
_MAX_SIGN_WIDTH = 30


def struck_by(glyphs: Glyphs, lines: list[Line], bars: list[Rule]) -> dict[Rule, list[int]]:
    """Returns each bar that strikes text out, with the characters that it runs through."""
    low, high = _STRIKE_HEIGHTS
    found = {}
    for bar in bars[:_MAX_BARS]:
        crossed = [
            line
            for line in lines
            if low < (line.baseline - bar.position) / line.size < high
            and line.left < bar.end
            and bar.start < line.right
        ]
        if not crossed:
            continue
        reach = _MAX_OVERSHOOT * crossed[0].size
        left, right = min(line.left for line in crossed), max(line.right for line in crossed)
        if bar.start < left - reach or bar.end > right + reach:
            continue
        indexes = [i for line in crossed for i in _between(glyphs, line, bar.start, bar.end)]
        # The underline of a raised sign is at this height too, but below the sign.
        if any(low < (glyphs.origin(i)[1] - bar.position) / glyphs.size(i) < 0.7 for i in indexes):
            found[bar] = indexes
    return found


def underlined_signs(glyphs: Glyphs, lines: list[Line], bars: list[Rule]) -> Edits:
    """Yields "≥" for a ">" that has an underline to itself."""
    for bar in bars[:_MAX_BARS]:
        for line in lines if bar.end - bar.start < _MAX_SIGN_WIDTH else ():
            if 0 <= (bar.position - line.baseline) / line.size < 0.25:
                under = _between(glyphs, line, bar.start, bar.end)
                if sign := UNDERLINED_SIGNS.get(glyphs.text[under.start : under.stop]):
                    yield under.start, sign


def covered_by(glyphs: Glyphs, lines: list[Line], rects: list[Rect]) -> Iterator[int]:
    for rect in rects[:_MAX_BARS]:
        for line in lines:
            if rect.top < line.baseline - 0.3 * line.size < rect.bottom:
                yield from _between(glyphs, line, rect.left, rect.right)


def _between(glyphs: Glyphs, line: Line, left: float, right: float) -> range:
    if line.right < left or right < line.left:
        return range(0)
    inside = [
        index
        for index in range(line.start, line.end)
        if glyphs.text[index] not in BLANKS and left < glyphs.middle(index) < right
    ]
    return range(inside[0], inside[-1] + 1) if inside else range(0)


def bold_characters(glyphs: Glyphs, lines: list[Line]) -> Iterator[int]:
    """Yields the bold characters. On a dense page, only lines with a bold end are searched."""
    if not glyphs.is_dense:
        yield from (index for span in glyphs.spans if glyphs.is_bold(span.start) for index in span)
        return
    for line in lines:
        if line.is_bold:
            yield from range(line.start, line.end)
    for span in glyphs.partly_bold:
        is_first = glyphs.is_bold(span.start) or not glyphs.is_bold(span[-1])
        seen_bold = False
        for index in span if is_first else reversed(span):
            if glyphs.is_bold(index):
                seen_bold = True
                yield index
            elif seen_bold and glyphs.text[index] not in BLANKS:
                break
