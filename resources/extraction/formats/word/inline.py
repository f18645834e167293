"""Reads what stands in a paragraph: runs, fields, equations, and the anchors of other things."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

from resources.blocks.model import Style
from resources.extraction.characters.symbols import UNKNOWN_SIGN
from resources.extraction.formats.common.equations import equation_in_text
from resources.extraction.formats.common.findings import Findings
from resources.extraction.formats.common.spans import Span, shown_text
from resources.extraction.formats.office.package import Part, first_value, is_on, number, value_at
from resources.extraction.formats.word.fields import Field, symbol_sign
from resources.extraction.formats.word.styles import Look, Styles

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DRAWINGS = ("drawing", "pict", "object", "contentPart")
_NOTES = ("footnoteReference", "endnoteReference", "commentReference")
# A third of an inch. A lower picture within a line is a sign or a formula.
_MAX_SIGN_HEIGHT = 304_800


class Line:
    """One paragraph's content. `fields` are those still open, as one may span paragraphs."""

    def __init__(
        self,
        part: Part,
        styles: Styles,
        findings: Findings,
        fields: list[Field],
        note_marker: Callable[[Element], str],
    ) -> None:
        self._part, self._styles, self._findings = part, styles, findings
        self._fields, self._note_marker = fields, note_marker
        self.spans: list[Span] = []
        # Each with whether it is struck or deleted.
        self.drawings: list[tuple[Element, bool]] = []
        self.notes: list[tuple[Element, str]] = []

    def read(
        self, parent: Element, styles: list[Element], style: Style = Style.PLAIN, link: str = ""
    ) -> None:
        for child in parent:
            match child.tag:
                case "r":
                    look = self._styles.look(child.find("rPr"), styles)
                    self._run(child, look._replace(style=look.style | style), link)
                case "oMath" | "oMathPara":
                    self.spans.append(Span(equation_in_text(child), style))
                case "del" | "moveFrom":
                    self.read(child, styles, style | Style.STRUCK, link)
                case "hyperlink":
                    self.read(child, styles, style, self._part.link(child.get("r:id")))
                case "fldSimple" if text := Field(code=child.get("instr", "")).own_text(
                    self._findings
                ):
                    self.spans.append(Span(text, style, link))
                case "sdt" if is_prompt(child):
                    pass
                case tag if not tag.endswith("Pr"):
                    self.read(child, styles, style, link)

    def _run(self, run: Element, look: Look, link: str) -> None:
        for child in run:
            text = ""
            if child.tag == "fldChar":
                text = self._field_boundary(child)
            elif child.tag in ("instrText", "delInstrText") and self._fields:
                self._fields[-1].code += child.text or ""
            elif any(field.is_in_code for field in self._fields):
                continue
            elif child.tag in _NOTES:
                self._note(child, look)
                if is_on(child.get("customMarkFollows")):
                    return
            elif not look.is_hidden:
                text = self._text(child, look)
            if text and not look.is_hidden:
                self.spans.append(Span(text, look.style, link, look.rise))

    def _text(self, element: Element, look: Look) -> str:
        if element.tag in ("t", "delText"):
            text, fonts = element.text or "", (look.ascii_font, look.other_font)
            pieces = [text] if fonts[0] == fonts[1] else re.split(r"([^\0-\x7f]+)", text)
            # In a word, a letter that the other font draws shows that the word is text.
            if len(pieces) > 1 and re.search(r"[a-zA-Z][^\W\0-\x7f]|[^\W\0-\x7f][a-z]", text):
                pieces = [text]
            return "".join(
                shown_text(piece, fonts[at % 2], self._findings, sign_font=look.sign_font)
                for at, piece in enumerate(pieces)
            )
        if element.tag in ("sym", "symEx"):
            code = int(element.get("char", "20"), 16)
            return symbol_sign(element.get("font", ""), code, self._findings)
        if element.tag == "ruby":
            return "".join(each.text or "" for each in element.iterfind("rubyBase//t"))
        if element.tag in _DRAWINGS:
            self.drawings.append((element, Style.STRUCK in look.style))
            height = number(first_value([element], "inline/extent", "cy"), _MAX_SIGN_HEIGHT)
            is_sign = element.tag == "object" or height < _MAX_SIGN_HEIGHT
            return UNKNOWN_SIGN if is_sign and any(s.text.strip() for s in self.spans) else ""
        return _CHARACTERS.get(element.tag, "")

    def _note(self, reference: Element, look: Look) -> None:
        if reference.tag == "commentReference":
            self.notes.append((reference, ""))
        elif not look.is_hidden and Style.STRUCK not in look.style:
            marker = self._note_marker(reference)
            self.notes.append((reference, marker))
            self.spans.append(Span(marker, Style.FOOTNOTE_SIGN, marker))

    def _field_boundary(self, boundary: Element) -> str:
        kind = boundary.get("fldCharType")
        if kind == "begin":
            self._fields.append(Field(boundary.find("ffData")))
        elif self._fields:
            field = self._fields.pop() if kind == "end" else self._fields[-1]
            text = field.own_text(self._findings)
            field.is_in_code = text is not None
            return (text or "") if kind == "end" else ""
        return ""


def is_prompt(control: Element) -> bool:
    """Tells whether a content control is empty, and shows only "Click here to enter text"."""
    return is_on(value_at(control, "sdtPr/showingPlcHdr"))
