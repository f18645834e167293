"""A page's characters, and what PDFium knows about each.

Each question is a call into C, and a textbook has a million characters, so callers ask about few.
"""

import ctypes
import math
import re
from statistics import mode

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from resources.extraction.pdf.shapes import Line
from resources.extraction.repair import LINE_END_HYPHEN

# Not \s, which takes the codes of LaTeX's ligatures for spaces.
BLANKS = " \t\r\n\xa0"
ACCENTS = "˙˛´¨ˇ"

_WORD = re.compile(r"[^\W\d_]{3}")
# The weights that PDFium reports are guesses; names are reliable. BX and SX are TeX's bold.
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi$|(?:cm|pl|sf)(?:ss)?[bs]x", re.IGNORECASE)


class Glyphs:
    """Places are measured from the top left of the page, turned so that its text is upright."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self.page = page
        self._text_page = page.get_textpage()
        self.handle = self._text_page.raw
        self._rect, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._name = ctypes.create_string_buffer(128)
        # One character an index, so that a match in the text leads to its glyph.
        self.text = self._read_text()

        samples = (len(self.text) * part // 8 for part in range(1, 8))
        self._turns = mode(self._quarter_turns(index) for index in samples)
        self._left, self._bottom, self._right, self._top = page.get_bbox()
        self.height = self._right - self._left if self._turns % 2 else self._top - self._bottom

    def line(self, start: int, end: int) -> Line:
        """Measure a run of characters."""
        last = end - 1
        while last > start and self.text[last] in ACCENTS + " ":
            last -= 1
        left, baseline = self.origin(start)
        size = self.size(start)
        # A word speaks for the line: its first character may be a bullet or a footnote's number.
        word = _WORD.search(self.text, start, end)
        typical = word.start() if word else start
        if typical != start and (word_size := self.size(typical)) > 0.85 * size:
            size, baseline = word_size, self.origin(typical)[1]
        is_bold = self._is_bold(typical) and self._is_bold(last)
        right = self.right(last)
        return Line(self.text[start:end], left, right, baseline, size, is_bold, start, end)

    def upright(self, x: float, y: float) -> tuple[float, float]:
        if self._turns == 0:
            return x - self._left, self._top - y
        if self._turns == 1:
            return y - self._bottom, x - self._left
        if self._turns == 2:
            return self._right - x, y - self._bottom
        return self._top - y, self._right - x

    def origin(self, index: int) -> tuple[float, float]:
        """The left end of a character's baseline."""
        raw.FPDFText_GetCharOrigin(self.handle, index, self._x, self._y)
        return self.upright(self._x.value, self._y.value)

    def right(self, index: int) -> float:
        box = self._rect
        raw.FPDFText_GetLooseCharBox(self.handle, index, box)
        if self._turns == 0:
            return float(box.right - self._left)
        return max(self.upright(box.left, box.top)[0], self.upright(box.right, box.bottom)[0])

    def gap(self, before: int, after: int) -> float:
        return self.origin(after)[0] - self.right(before)

    def size(self, index: int) -> float:
        raw.FPDFText_GetMatrix(self.handle, index, self._matrix)
        scale = math.hypot(self._matrix.c, self._matrix.d)
        size: float = abs(raw.FPDFText_GetFontSize(self.handle, index)) * scale
        if size >= 2:
            return size
        # Bitmap fonts may keep their size to themselves. A letter is about half as wide as that.
        return max(1.0, *(2 * (self.right(i) - self.origin(i)[0]) for i in (index, index + 1)))

    def font_name(self, index: int) -> bytes:
        self._name.value = b""
        raw.FPDFText_GetFontInfo(self.handle, index, self._name, 128, None)
        return self._name.value

    def font_id(self, index: int) -> int | None:
        font = raw.FPDFTextObj_GetFont(raw.FPDFText_GetTextObject(self.handle, index))
        return ctypes.cast(font, ctypes.c_void_p).value

    def _is_bold(self, index: int) -> bool:
        return bool(_BOLD.search(self.font_name(index)))

    def is_unmapped(self, index: int) -> bool:
        """Whether the text holds the font's own code, for want of a Unicode character."""
        return bool(raw.FPDFText_HasUnicodeMapError(self.handle, index) == 1)

    def _quarter_turns(self, index: int) -> int:
        raw.FPDFText_GetMatrix(self.handle, index, self._matrix)
        return round(math.atan2(self._matrix.b, self._matrix.a) / (math.pi / 2)) % 4

    def _read_text(self) -> str:
        count = raw.FPDFText_CountChars(self.handle)
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        written = raw.FPDFText_GetText(self.handle, 0, count, buffer)
        text = bytes(buffer)[: 2 * max(0, written - 1)].decode("utf-16-le", "surrogatepass")
        if len(text) == count:
            return text
        # The text leaves out some glyphs, or joins surrogates.
        return "".join(
            LINE_END_HYPHEN
            if raw.FPDFText_IsHyphen(self.handle, index) == 1
            else chr(min(raw.FPDFText_GetUnicode(self.handle, index), 0x10FFFF))
            for index in range(count)
        )
