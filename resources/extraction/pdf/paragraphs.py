"""Rebuilds paragraphs and list items from printed lines. Serves scanned pages too."""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from resources.extraction.hyphens import join_lines
from resources.extraction.pdf.shapes import Line
from resources.extraction.repair import BULLETS, LINE_END_HYPHEN, one_line

# Office draws its bullets from Symbol and Wingdings, which sit in the private use area.
_BULLET = re.compile(
    rf"[{BULLETS}\uf0b7\uf0a7\uf0d8\uf0fc\uf076] ?|[-–—*\uf02d\uf06c\uf06e\uf071\uf0a8] "
)
_NUMBER = re.compile(r"(?:\d{1,3}[a-z]?[.)]|[a-zA-H][.)]|\(\w{1,2}\)|[ivx]{2,4}[.)]) ")
MARKER = re.compile(f"{_BULLET.pattern}|{_NUMBER.pattern}")
_SENTENCE_END = re.compile(r"[.!?:;…][\"”’»)\]⁰¹²³⁴-⁹⁾]*$")
_LEADER = re.compile(r"(?:\. ?){5}\s*\w+$")


def stacks(lines: list[Line]) -> list[list[Line]]:
    """Runs of lines in one size, set one under another with no extra space between them."""
    steps = sorted(
        step
        for above, line in pairwise(lines)
        if 0.9 < (step := (line.baseline - above.baseline) / line.size) < 2.6
        and _wraps(above, line)
    )
    leading = steps[len(steps) // 2] if steps else 1.3
    found: list[list[Line]] = []
    for line, following in zip_longest(lines, lines[1:]):
        above = found[-1][-1] if found else None
        if above and _is_under(above, line, leading) and not _opens_row(above, line, following):
            found[-1].append(line)
        else:
            found.append([line])
    return found


def _wraps(above: Line, line: Line) -> bool:
    return line.text[0].islower() and len(above.text) > 25 and above.text[-1] not in ".:;"


def _is_under(above: Line, line: Line, leading: float) -> bool:
    step = (line.baseline - above.baseline) / line.size
    return (
        0.5 < step < max(1.15 * leading, 1.6 if line.text[0].islower() else 1.35)
        and 0.88 < line.size / above.size < 1.13
        and line.left < above.right
        # A short last line may end before an indented first line begins.
        and above.left < line.right + (3 * line.size if _wraps(above, line) else 0)
    )


def _opens_row(above: Line, line: Line, following: Line | None) -> bool:
    """A line that spans two cells below it, such as a caption, is no part of the first."""
    return (
        following is not None
        and abs(following.baseline - line.baseline) < 0.5 * line.size
        and line.right < following.left < above.right
    )


def paragraphs(stack: list[Line]) -> Iterator[list[Line]]:
    edge = max(line.right for line in stack)
    current = stack[:1]
    for line in stack[1:]:
        if _starts_paragraph(current, line, edge):
            yield current
            current = []
        current.append(line)
    yield current


def _starts_paragraph(current: list[Line], line: Line, edge: float) -> bool:
    above, text = current[-1], line.text
    if above.text[-1] == LINE_END_HYPHEN:
        return False
    width = line.right - line.left
    first_word = text.find(" ", 3) if " " in text[3:] else len(text)
    # Had the paragraph gone on, its next word would have fitted on the line above.
    room = edge - above.right - 1.25 * width * (first_word + 1) / len(text)
    ended = bool(_SENTENCE_END.search(above.text[-8:]))
    indent = (line.left - above.left) / line.size
    in_item = bool(MARKER.match(current[0].text))

    if MARKER.match(text):
        # A dash or a number may also just happen to start a line.
        outdented = in_item and line.left < current[0].left + 0.5 * line.size
        is_certain = not (text[0].isalnum() or text[0] in "-–—(")
        return is_certain or ended or room > 0 or outdented
    if _LEADER.search(above.text[-30:]):
        return True
    if text[0].islower() and not ended:
        is_centred = abs(above.left + above.right - line.left - line.right) < line.size
        return room > 0.35 * (edge - above.left) and not is_centred
    if above.is_bold != line.is_bold and (ended or len(current) == 1):
        return True
    if not ended and indent < -0.5 and abs(above.left + above.right - line.left - line.right) < 2:
        return False
    if room > 0:
        return True
    if len(current) == 1:
        return ended and in_item and abs(indent) < 0.5 and not text[0].islower()
    return ended and abs(indent) > 0.7


def runs_on(paragraph: list[Line], following: list[Line]) -> bool:
    """Whether a paragraph that reached the foot of a column goes on at the head of the next."""
    last, first = paragraph[-1], following[0]
    return (
        first.baseline < last.baseline
        and first.left > last.right
        and 0.88 < first.size / last.size < 1.13
        and not _SENTENCE_END.search(last.text[-8:])
        and not MARKER.match(first.text)
        and first.text[0].islower()
    )


def text_of(paragraph: list[Line]) -> str:
    text = join_lines([line.text for line in paragraph])
    if bullet := _BULLET.match(text):
        item = one_line(text[bullet.end() :])
        return item and f"- {item}"
    text = one_line(text)
    return f"- {text}" if _NUMBER.match(text) else text
