"""Faults in a PDF's text that only the glyphs' fonts and places can settle.

Each function gives edits: what stands in place of the character at an index.
"""

import ctypes
import re
from bisect import bisect
from collections.abc import Iterator

import pypdfium2.raw as raw

from resources.extraction.characters.scripts import lowered, raised
from resources.extraction.pdf.glyphs import ACCENTS, Glyphs
from resources.extraction.pdf.shapes import Line

Edits = Iterator[tuple[int, str]]

_T1 = dict(
    zip(
        "\x81\x82\x86\x8a\x8b\x91\x99\x9b¡¢¦ª«±¹»ÿ\x10\x11\x12\x13\x14\x15\x16\x1b\x1c\x1d\x1e\x1f",
        "ĄĆĘŁŃŚŹŻąćęłńśźżß“”„«»–—ﬀﬁﬂﬃﬄ",
        strict=True,
    )
)
_FONT_CODE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x80-\x9f¡¢¦ª«±¹»ÿ]")
_WORD = re.compile("[A-Za-z]{3}")

# Each loose accent, its combining form, and the letters that take it.
_MARKS = {
    "˙": ("\u0307", "zZ"),
    "˛": ("\u0328", "aeAE"),
    "´": ("\u0301", "cnoszaeiuyCNOSZAEIUY"),
    "¨": ("\u0308", "aeouAEOU"),
    "ˇ": ("\u030c", "cenrszCENRSZ"),
}
_ACCENT = re.compile(f"[{ACCENTS}]")
_SHIFTABLE = re.compile(r"[0-9]+|[-+−–]|o(?= ?C\b)")

# In ems: less than any space, more than any kerning.
WORD_GAP = 0.12


def font_codes(glyphs: Glyphs) -> Edits:
    """LaTeX's bitmap fonts carry no Unicode, so their T1 codes pass for Latin-1: ś for ±."""
    text, text_fonts = glyphs.text, None
    for found in _FONT_CODE.finditer(text):
        index, code = found.start(), found[0]
        if not glyphs.is_unmapped(index):
            continue
        if code in _T1 and not glyphs.font_name(index):
            # Fonts of symbols use the same codes for a real ± or ≥, but spell no words.
            if text_fonts is None:
                text_fonts = {glyphs.font_id(word.start()) for word in _WORD.finditer(text)}
            if glyphs.font_id(index) in text_fonts or _within_word(glyphs, index):
                yield index, _T1[code]
                continue
        if not code.isprintable():
            # An unknown sign must not vanish: it may have stood between two numbers.
            yield index, "\ufffd"


def _within_word(glyphs: Glyphs, index: int) -> bool:
    return any(
        glyphs.text[other : other + 1].isalpha() and glyphs.font_id(other) == glyphs.font_id(index)
        for other in (index - 1, index + 1)
    )


def loose_accents(glyphs: Glyphs, lines: list[Line]) -> Edits:
    """An accent drawn as a glyph of its own belongs to the letter that it is drawn on."""
    text = glyphs.text
    if not _ACCENT.search(text):
        return
    for line in lines:
        for found in _ACCENT.finditer(text, line.start, line.end):
            index = found.start()
            mark, letters = _MARKS[found[0]]
            middle = (glyphs.origin(index)[0] + glyphs.right(index)) / 2
            nearby = range(max(line.start, index - 120), min(line.end, index + 4))
            for base in reversed(nearby):
                if text[base] in letters and glyphs.origin(base)[0] < middle < glyphs.right(base):
                    yield from _close_up(glyphs, line, index)
                    yield base, text[base] + mark
                    break


def _close_up(glyphs: Glyphs, line: Line, index: int) -> Edits:
    """Remove an accent and the spaces around it, but not one that parts two words."""
    text, before, after = glyphs.text, index, index
    while before >= line.start and text[before] in ACCENTS + " \r\n":
        before -= 1
    while after < line.end and text[after] in ACCENTS + " \r\n":
        after += 1
    yield from ((between, "") for between in range(before + 1, after))
    if before >= line.start and after < line.end:
        yield before + 1, " " if glyphs.gap(before, after) > WORD_GAP * line.size else ""


def lost_spaces(glyphs: Glyphs, lines: list[Line]) -> Edits:
    """PDFium drops a space that is an object of its own, as Word's no-break spaces are."""
    text, count = glyphs.text, raw.FPDFPage_CountObjects(glyphs.page)
    # Where each glyph is an object, PDFium judges every gap by itself.
    if count > len(text) / 3:
        return
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    matrix = raw.FS_MATRIX()
    for number in range(count):
        drawn = raw.FPDFPage_GetObject(glyphs.page.raw, number)
        raw.FPDFPageObj_GetBounds(drawn, left, bottom, right, top)
        is_blank = right.value - left.value < 0.01 or top.value - bottom.value < 0.01
        if not is_blank or raw.FPDFPageObj_GetType(drawn) != raw.FPDF_PAGEOBJ_TEXT:
            continue
        raw.FPDFPageObj_GetMatrix(drawn, matrix)
        x, y = glyphs.upright(matrix.e, matrix.f)
        for line in lines:
            if abs(line.baseline - y) < 1 and line.left < x < line.right:
                indexes = range(line.start, line.end)
                after = line.start + bisect(indexes, x + 0.1, key=lambda i: glyphs.origin(i)[0])
                touching = after < line.end and " " not in text[after - 1 : after + 1]
                if touching and glyphs.gap(after - 1, after) > 0.05 * line.size:
                    yield after, " " + text[after]


def shifted_quantities(glyphs: Glyphs, line: Line) -> Edits:
    """Superscripts and subscripts, without which 10⁹ reads as 109."""
    text, done = glyphs.text, line.start
    for found in _SHIFTABLE.finditer(text, line.start, line.end):
        start = found.end() - 1
        if start < done:
            continue
        height = glyphs.origin(start)[1]
        rise = (line.baseline - height) / line.size
        if not (0.18 < rise < 0.75 or -0.5 < rise < -0.06):
            continue
        end = start + 1
        while start > done and _is_level(glyphs, start - 1, height):
            start -= 1
        while end < line.end and _is_level(glyphs, end, height):
            end += 1
        if _stands_out(glyphs, line, start, end):
            done = end
            yield from ((index, "") for index in range(start, end))
            yield start, (raised if rise > 0 else lowered)(text[start:end])


def _is_level(glyphs: Glyphs, index: int, height: float) -> bool:
    return not glyphs.text[index].isspace() and abs(glyphs.origin(index)[1] - height) < 0.3


def _stands_out(glyphs: Glyphs, line: Line, start: int, end: int) -> bool:
    """In the text layer of a crooked scan whole words drift off the line; they are not shifted."""
    text = glyphs.text
    if start > line.start and not text[start - 1].isspace():
        return abs(glyphs.origin(start - 1)[1] - glyphs.origin(start)[1]) > 0.06 * line.size
    return end - start < 8 and glyphs.size(start) < 0.85 * line.size
