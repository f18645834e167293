"""The fields of an Anki note as plain text."""

import html
import re

import nh3

_SHIFTED = re.compile(r"<(sup|sub)\b[^<>]*>(.{0,200}?)</\1>", re.I)
# As text pasted from a word processor has it.
_SHIFTED_BY_STYLE = re.compile(
    r"<span\b[^<>]{0,500}vertical-align: ?(sup|sub)[^<>]{0,500}>(.{0,200}?)</span>", re.I
)
_SOUND = re.compile(r"\[sound:[^\[\]]*\]")
# What is struck out may be a dose that the student has corrected.
_DROPPED_TAGS = {"script", "style", "s", "strike", "del"}
_DIGITS_AND_SIGNS = "0123456789+-−"
_SMALL = {
    "sup": str.maketrans(_DIGITS_AND_SIGNS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"),
    "sub": str.maketrans(_DIGITS_AND_SIGNS, "₀₁₂₃₄₅₆₇₈₉₊₋₋"),
}
_LINE_BREAKS = re.compile(r"(?:</?(?:br|div|p|li|tr|h\d|hr)\b[^<>]*>)+", re.I)
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*)\}\}")


def without_html(field: str) -> str:
    field = _SHIFTED_BY_STYLE.sub(_shifted, _SHIFTED.sub(_shifted, _SOUND.sub("", field)))
    field = _LINE_BREAKS.sub("\n", field)
    field = re.sub(r"</t[dh]>", " ", field, flags=re.I)
    text = nh3.clean(field, tags=set(), attributes={}, clean_content_tags=_DROPPED_TAGS)
    return html.unescape(text).replace("\xa0", " ")


def _shifted(found: re.Match[str]) -> str:
    """Spells a superscript or subscript as text, or ten to the ninth would become 109."""
    tag, text = found[1].lower(), nh3.clean(found[2], tags=set())
    if set(text) <= set(_DIGITS_AND_SIGNS):
        return text.translate(_SMALL[tag])
    return f"^({text})" if tag == "sup" else f"_({text})"


def without_cloze(front: str, back: str) -> tuple[str, str]:
    """Moves a cloze note's answers from its front to its back, and drops their hints."""
    answers = "; ".join(gap.partition("::")[0] for gap in _CLOZE.findall(front))
    return _CLOZE.sub("[…]", front), f"{answers}\n{back}".strip()
