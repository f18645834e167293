"""Where Markdown gives way to how doses are written. It needs no Django, so readers share it.

An asterisk beside a digit multiplies, as in "3*500mg", and a ">" before one compares.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote
from markdown_it.rules_inline import StateInline

# "> 1. Wirus" quotes a list, but "> 1. miesiąca" compares.
_COMPARISON = re.compile(r">(?! *\d{1,2}[.)] +[*_\[]*[A-ZĆŁŚŹŻ])[ \t*_=/]*[-−+]?[.,]?[\d¼½¾]")
_BEFORE_STRESSED_PAIR = re.compile(r">[ \t]+[*_]+(\d+(?:[.,]\d+)?) ?[-–—] ?(\d+(?:[.,]\d+)?)")
_OPENING_CHARS = 40
_ASTERISKS = re.compile(r"\*+")
_DIGITS = frozenset("0123456789⁰¹²³⁴⁵⁶⁷⁸⁹¼½¾")


def is_comparison(line: str) -> bool:
    """Tells whether the line opens with "more than". Before a stressed range, the sign quotes."""
    if not _COMPARISON.match(line):
        return False
    if not (numbers := _BEFORE_STRESSED_PAIR.match(line)):
        return True
    # "> **65 - 2 pkt**" is a line of a scale, not a range.
    low, high = (float(each.replace(",", ".")) for each in numbers.groups())
    return low >= high


def keep_signs(parser: MarkdownIt) -> None:
    """Makes the parser leave those signs as they were typed."""
    parser.inline.ruler.before("emphasis", "times", _times)
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.at("blockquote", _quotation, {"alt": interrupts})


def _times(state: StateInline, silent: bool) -> bool:
    """Takes one asterisk beside a digit, or several between two, as text. "**5 mg**" is bold."""
    found = _ASTERISKS.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    start, end = found.span()
    digits = (state.src[start - 1 : start] in _DIGITS) + (state.src[end : end + 1] in _DIGITS)
    if digits < min(end - start, 2):
        return False
    if not silent:
        state.pending += found[0]
    state.pos = end
    return True


def _quotation(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    def opening(line: int) -> str:
        first = state.bMarks[line] + state.tShift[line]
        return state.src[first : min(first + _OPENING_CHARS, state.eMarks[line])]

    if not opening(start).startswith(">") or is_comparison(opening(start)):
        return False
    if silent:
        return blockquote(state, start, end, silent)
    # A quotation ends at its last line with a sign of its own, or it would take a comparison's.
    last = start + 1
    while last < end and opening(last).startswith(">") and not is_comparison(opening(last)):
        last += 1
    return blockquote(state, start, last, silent)
