"""The fields of an Anki note as plain text."""

import html
import re

import nh3

_SHIFTED = re.compile(r"<(sup|sub)\b[^<>]*>(.{0,200}?)</\1>", re.I)
_FIGURES = "0123456789+-−"
_SMALL = {
    "sup": str.maketrans(_FIGURES, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"),
    "sub": str.maketrans(_FIGURES, "₀₁₂₃₄₅₆₇₈₉₊₋₋"),
}
_LINE_BREAKS = re.compile(r"(?:</?(?:br|div|p|li|tr|h\d|hr)\b[^<>]*>)+", re.I)
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*)\}\}")


def without_html(field: str) -> str:
    field = _LINE_BREAKS.sub("\n", _SHIFTED.sub(_shifted, field))
    field = re.sub(r"</t[dh]>", " ", field, flags=re.I)
    return html.unescape(nh3.clean(field, tags=set())).replace("\xa0", " ")


def _shifted(found: re.Match[str]) -> str:
    """Dropping the tags alone would turn ten to the ninth into 109."""
    tag, text = found[1].lower(), nh3.clean(found[2], tags=set())
    if set(text) <= set(_FIGURES):
        return text.translate(_SMALL[tag])
    return f"^({text})" if tag == "sup" else f"_({text})"


def without_cloze(front: str, back: str) -> tuple[str, str]:
    """A cloze note has its answers in its front, each perhaps with a hint."""
    answers = "; ".join(gap.partition("::")[0] for gap in _CLOZE.findall(front))
    return _CLOZE.sub("[…]", front), f"{answers}\n{back}".strip()
