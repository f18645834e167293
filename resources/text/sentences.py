"""Finds the sentences of Polish or English text, plain or Markdown."""

import re
from collections.abc import Iterator
from itertools import pairwise

from resources.text.lists import ITEM
from wolfmed.text import fold

Span = tuple[int, int]

# Something always follows these, so their full stop ends nothing.
_LEADING = """
    al ang approx ca cf dr ds e.g fig figs gr hab i.e im inż łac m.in mgr mr mrs niem np
    ok por pp prof pt ryc rys st tab tj tzn tzw ul vs wg wit ww zob zw św
"""
# These end a sentence only when a capital follows, and not before a number.
_BEFORE_NUMBERS = """
    art cz ch ed godz maks max min no nr p pkt poz r rozdz s sec str t tabl ur ust vol zm śr
"""
_NEVER_LAST = frozenset(_LEADING.split())
_NOT_BEFORE_NUMBER = frozenset(_BEFORE_NUMBERS.split())

_PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")
_WHOLE_LINE = re.compile(r"[ \t]*(?:#{1,6}[ \t]|\||```)")
_STOP = re.compile(r"[.!?…][\"”’»)\]*_]{0,4}(?=\s+[\"„“‘«(\[*_]{0,4}(\w)(\w?))")
_LAST_WORD = re.compile(r"[\w.]*\Z")
# A lone capital is an initial, as in "J. Nowak", unless it is a unit or names one of these.
_NAMED_BY_A_LETTER = re.compile(
    r"(?:[\d°/-] ?|\b(?:[vw]itamin|typ|grup|group|klas|class|zalam|odprowadz|lead|faz|phase|stop"
    r"|stadi|stage|czynnik|factor|bialk|protein|limfocyt|komor|hepatitis|wzw|oraz)\w* | i | and )"
    r"\w\Z"
)
_LOOK_BACK_CHARS = 20


def sentence_spans(text: str) -> list[Span]:
    """Where each sentence starts and ends. Between the spans there is only white space.

    A heading, a table row and a list item each stand alone and keep their Markdown marks.
    """
    spans = []
    for paragraph in _PARAGRAPH.finditer(text):
        for start, end in _units(paragraph[0], paragraph.start()):
            for left, right in pairwise([start, *_stops(text, start, end), end]):
                piece = text[left:right]
                spans.append((right - len(piece.lstrip()), left + len(piece.rstrip())))
    return spans


def _units(paragraph: str, offset: int) -> Iterator[Span]:
    """Parts of a paragraph that no sentence crosses. A wrapped line continues its unit."""
    lines = paragraph.split("\n")
    # Notes are often one fact a line, with neither bullets nor full stops.
    is_jotted = len(lines) > 2 and all(line[0].isupper() for line in lines)
    start = offset
    for line, following in pairwise(lines):
        offset += len(line) + 1
        if is_jotted or _WHOLE_LINE.match(line) or _opens_unit(following):
            yield start, offset - 1
            start = offset
    yield start, offset + len(lines[-1])


def _opens_unit(line: str) -> bool:
    return bool(ITEM.match(line) or _WHOLE_LINE.match(line))


def _stops(text: str, start: int, end: int) -> Iterator[int]:
    if _WHOLE_LINE.match(text, start, end):
        return
    marker = ITEM.match(text, start, end)
    for stop in _STOP.finditer(text, marker.end() if marker else start, end):
        # "pH", "mRNA" and "β-blokery" may open a sentence.
        opens = not stop[1].islower() or stop[2].isupper() or "α" <= stop[1] <= "ω"
        if opens and not (stop[0] == "." and _is_abbreviation(text, start, stop)):
            yield stop.end()


def _is_abbreviation(text: str, start: int, stop: re.Match[str]) -> bool:
    before = text[max(start, stop.start() - _LOOK_BACK_CHARS) : stop.start()]
    word = _LAST_WORD.findall(before)[0]
    if word.lower() in _NEVER_LAST and not word.isupper():
        return True
    if stop[1].isdigit():
        return word.lower() in _NOT_BEFORE_NUMBER or "." in word
    return len(word) == 1 and word.isupper() and not _NAMED_BY_A_LETTER.search(fold(before))
