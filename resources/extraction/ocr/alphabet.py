"""The characters that a scan may hold. The model knows 18,000, and many of them look alike."""

import re
import string
import unicodedata

_KEPT = frozenset(
    string.ascii_letters
    + string.digits
    + string.punctuation
    + " ąćęłńóśźżĄĆĘŁŃÓŚŹŻäéöüßÄÖÜ"
    + "αβγδεκλπστφχωΔΣΩµ°±×÷·≤≥≈≠√∞‰§¼½¾⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻₀₁₂₃₄₅₆₇₈₉–—“”’•→←↑↓↔®©€"
)
_LOOKALIKES = {
    "ą": "ạᶏ",
    "ć": "čċĉ",
    "ę": "ȩẹ",
    "ł": "ƚŧɫľƗɨ",
    "ń": "ňñǹ",
    "ó": "òôőȯ",
    "ś": "šŝ",
    "ż": "žƶ",
    "Ć": "ČĊ",
    "Ę": "Ȩ",
    "Ł": "ĿȽ",
    "Ń": "ŇÑ",
    "Ó": "ÒÔŐȮ",
    "Ś": "ŠŜ",
    "Ż": "Ž",
    "µ": "μ",
    "°": "º",
    "-": "−",
    "≤": "≦⩽",
    "≥": "≧⩾",
    "·": "∙⋅",
    "•": "●▪■◆○□▶➢➤✓✔❖",
    "→": "⇒⟶⟹➔",
    "Δ": "∆",
    "'": "‘′",
}
# The model has seen little Polish. Each of these letters is written once it has this share of the
# chance of the plain letter that the model prefers.
POLISH_FORMS = {"t": ("ł", 0.01), "a": ("ą", 0.05), "e": ("ę", 0.1), "l": ("ł", 0.3)}
_MEANT = {other: letter for letter, others in _LOOKALIKES.items() for other in others}
# Many fonts draw I and l alike, but no word starts with "lb" or has a capital I inside.
_L_FOR_I = re.compile(r"\bl(?=(?:[bcdfklmprstz]|n(?![iue]))[a-ząćęłńóśźż]{3})")
_I_FOR_L = re.compile(r"(?<=[a-ząćęłńóśźż]{2})I(?=[a-ząćęłńóśźż])")


def mend_letters(text: str) -> str:
    """Writes "Ibuprofen" for "lbuprofen", and "insulina" for "insuIina"."""
    return _I_FOR_L.sub("l", _L_FOR_I.sub("I", text))


def written_as(character: str) -> str:
    """Returns the character to write for one of the model's, or "" if it cannot be meant."""
    if character in _KEPT:
        return character
    if character in _MEANT:
        return _MEANT[character]
    # A foreign accent is dropped, and a full-width sign becomes the ordinary one.
    bare = "".join(
        part for part in unicodedata.normalize("NFKD", character) if not unicodedata.combining(part)
    )
    return bare if bare in _KEPT and bare != " " else ""
