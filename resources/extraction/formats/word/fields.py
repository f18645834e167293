"""Reads the fields that store no result: check boxes, drop-down lists, symbols and equations."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from resources.extraction.characters.scripts import fraction, lowered, raised
from resources.extraction.characters.symbols import UNKNOWN_SIGN, drawn_sign, symbol_font
from resources.extraction.formats.common.findings import Findings
from resources.extraction.formats.office.package import is_on, number, value_at
from resources.extraction.result import Omitted

_SYMBOL = re.compile(r'SYMBOL\s+(0x[\da-f]{1,4}|\d{1,5})(?:.*\\f\s*"([^"]+)")?', re.IGNORECASE)
# A semicolon divides the arguments wherever the comma is the decimal sign.
_FRACTION = re.compile(r"\\f\s*\((?:([^();]*);([^();]*)|([^(),]*),([^(),]*))\)", re.IGNORECASE)
_SCRIPT = re.compile(r"\\s\s*\\(up|do)\s*\d*\s*\(([^()]*)\)", re.IGNORECASE)


@dataclass
class Field:
    form: Element | None = None
    code: str = ""
    # Until its result starts, what a field holds is not shown.
    is_in_code: bool = True

    def own_text(self, findings: Findings) -> str | None:
        """Returns what the field draws by itself, or None if its stored result is what shows."""
        if self.form is not None and (box := self.form.find("checkBox")) is not None:
            state = value_at(box, "checked")
            return "☒" if is_on(value_at(box, "default") if state is None else state) else "☐"
        if self.form is not None and (choices := self.form.find("ddList")) is not None:
            entries = dict(enumerate(each.get("val") for each in choices.iterfind("listEntry")))
            return entries.get(number(value_at(choices, "result") or value_at(choices, "default")))
        code = self.code.strip()
        if found := _SYMBOL.match(code):
            sign = int(found[1], 16 if found[1][1:2] in ("x", "X") else 10)
            return symbol_sign(found[2] or "", sign, findings)
        return (
            _equation(code[2:].strip(), findings) if code[:3].upper() in ("EQ ", "EQ\\") else None
        )


def symbol_sign(font_name: str, code: int, findings: Findings) -> str:
    """Returns the character that was picked from a font by its code."""
    if (font := symbol_font(font_name)) and (code < 0x100 or code >= 0xF000):
        sign = drawn_sign(font, code)
    else:
        sign = UNKNOWN_SIGN if 0xD800 <= code <= 0xF8FF else chr(code)
    if sign == UNKNOWN_SIGN:
        findings.omit(Omitted.SYMBOL)
    return sign


def _equation(code: str, findings: Findings) -> str:
    def stacked(found: re.Match[str]) -> str:
        # It may follow a whole number that stands outside the field.
        return fraction(found[1] or found[3] or "", found[2] or found[4] or "", before="1")

    code = _SCRIPT.sub(lambda it: (raised if it[1].lower() == "up" else lowered)(it[2]), code)
    code = _FRACTION.sub(stacked, code)
    if "\\" not in code:
        return code
    findings.omit(Omitted.EQUATION)
    return UNKNOWN_SIGN
