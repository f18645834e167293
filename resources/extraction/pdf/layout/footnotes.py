"""Pairs a page's footnotes with their signs, which must not be read as powers."""

import re
from unicodedata import normalize

from resources.blocks.model import Run, Style
from resources.blocks.recognition.footnotes import POWER_BASE
from resources.extraction.pdf.layout.line_runs import replace_part
from resources.extraction.pdf.shapes import Line

_RAISED = r"[⁰¹²³⁴-⁹]{1,3}⁾?|\^\([a-z]\)|\*{1,3}|[†‡]"
_OPENING = re.compile(rf"(?:({_RAISED})\)? ?|(\d{{1,3}})[.)]? ?(?=[^\d,.]))(?=.*[^\W\d_]{{2}})")
_SIGN = re.compile(rf"(?<![⁰¹²³⁴-⁹⁻⁺*])(?:{_RAISED})(?![⁰¹²³⁴-⁹⁻⁺*\w])")


def mark_footnotes(lines: list[Line]) -> None:
    """Takes the sign off each footnote's first line, and styles the sign that refers to it."""
    notes = [line for line in lines if _OPENING.match(line.text)]
    signed = [line for line in lines if _SIGN.search(line.text, 1)] if notes else []
    for note in notes if signed else ():
        if opening := _OPENING.match(note.text):
            name = _name(opening[1] or opening[2])
            anchors = _anchors(note, name, lines, signed, is_raised=bool(opening[1]))
            for line, start, end in reversed(anchors):
                replace_part(line, start, end, Run(name, Style.FOOTNOTE_SIGN, link=name))
            if anchors:
                note.footnote = name
                replace_part(note, 0, opening.end(), Run(""))


def _name(sign: str) -> str:
    return normalize("NFKC", sign).strip("^()")


def _anchors(
    note: Line, name: str, lines: list[Line], signed: list[Line], *, is_raised: bool
) -> list[tuple[Line, int, int]]:
    # A plain number opens a footnote only at the foot of the page, and in small type unless
    # it stands bare before a sentence, as no list's number does.
    if not is_raised and any(
        line.baseline > note.baseline and line.size > 1.03 * note.size and len(line.text) > 20
        for line in lines
    ):
        return []
    is_bare = note.text.removeprefix(f"{name} ")[0].isupper()
    signs = [
        (line, *found.span())
        for line in signed
        if line.baseline < note.baseline and (is_raised or is_bare or line.size > 1.03 * note.size)
        for found in _SIGN.finditer(line.text, 1)
        if _name(found[0]) == name and not _is_operator(line.text, found)
    ]
    if not name.isdigit():
        return signs
    certain = [sign for sign in signs if not POWER_BASE.search(sign[0].text[: sign[1]])]
    return certain or (signs if is_raised and len(signs) == 1 and name not in "23" else [])


def _is_operator(text: str, sign: re.Match[str]) -> bool:
    """Tells whether an asterisk multiplies, as in "3 * 500 mg" and "3* 500 mg"."""
    return sign[0][0] == "*" and (
        text[sign.start() - 1] == " " or text[sign.end() :].lstrip()[:1].isdigit()
    )
