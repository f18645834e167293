"""Writes raised text, lowered text and fractions on one line, so that they keep their value."""

import re
import unicodedata

_SUPERSCRIPTS = str.maketrans("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_SUBSCRIPTS = str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
_FRACTIONS = {unicodedata.normalize("NFKC", sign): sign for sign in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒"}
# What is raised for its look alone: an ordinal's ending, signs such as ® and *, and whole phrases.
_NO_EXPONENT = re.compile(r"st|nd|rd|th|e?go|ej|[mt]y|TM|[\W_]+|[^\W\d_]{4,}\b.*")
_SHIFTED_FRACTION = re.compile(r"([⁰¹²³⁴-⁹]+)[/⁄∕]([₀-₉]+)")
_ZERO_FOR_DEGREE = re.compile(r"(?<=[\d ])⁰(?= ?C\b)")
_ONE_TERM = re.compile(r"\d+(?:[.,]\d+)?|[^\W\d]\w*|[√∛∜]?\([^()]*\)")


def raised(text: str) -> str:
    """Returns raised text as "⁹", or as "^(−kt)" where Unicode cannot raise all of it."""
    core = text.strip()
    if core in ("o", "O", "º"):  # People raise a letter for a degree sign.
        return text.replace(core, "°")
    if _fits(core, _SUPERSCRIPTS):
        return text.translate(_SUPERSCRIPTS)
    return text if _NO_EXPONENT.fullmatch(core) else text.replace(core, f"^({core})")


def lowered(text: str) -> str:
    """Returns lowered text as "₂". A name such as the "max" of "Cmax" stays on the line."""
    core = text.strip()
    return text if core[:1].isalpha() else text.translate(_SUBSCRIPTS)


def fraction(numerator: str, denominator: str, *, before: str = "") -> str:
    """Returns a stacked fraction as "½", "5/12" or "(a+b)/2", to follow the text `before`.

    After a digit it starts with a space where it needs one, so 1 and 5/12 never become 15/12.
    """
    above, below = numerator.strip(), denominator.strip()
    if sign := _FRACTIONS.get(f"{above}⁄{below}"):
        return sign
    return f"{' ' if before[-1:].isdigit() else ''}{grouped(above)}/{grouped(below)}"


def grouped(expression: str) -> str:
    """Returns the expression in brackets, unless it is one number, name or bracket already."""
    return expression if _ONE_TERM.fullmatch(expression) else f"({expression})"


def compose_shifted(text: str) -> str:
    """Returns the text with "¹/₂" as "½" and "37⁰C" as "37°C", which people build by raising."""

    def composed(found: re.Match[str]) -> str:
        above, below = (unicodedata.normalize("NFKC", part) for part in found.groups())
        return fraction(above, below, before=text[found.start() - 1 : found.start()])

    return _ZERO_FOR_DEGREE.sub("°", _SHIFTED_FRACTION.sub(composed, text))


def _fits(text: str, table: dict[int, int]) -> bool:
    return all(ord(character) in table or character in ", " for character in text)
