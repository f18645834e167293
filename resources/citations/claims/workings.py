"""Writes a calculation with its result, and checks those that a text shows."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from itertools import takewhile

from resources.citations.claims.arithmetic import Amount, BadCalculation, write_unit
from resources.citations.claims.expressions import (
    MAX_TOKENS,
    Token,
    evaluate,
    range_end,
    read_tokens,
)
from resources.text.language import detect_language
from resources.text.units import read_unit

MAX_EXPRESSION_CHARS = 300
_MAX_EXACT_DIGITS = 8
_ROUNDED_DIGITS = 4
# 8,33 may be shown as 8, but 0,5 not as 1.
_MAX_ROUNDING = Fraction(1, 20)
_POLISH_UNITS = {"day": "dobę", "week": "tydz.", "month": "mies.", "year": "lat", "IU": "j.m."}


@dataclass(frozen=True)
class Working:
    """A calculation that a text shows, such as "0,5 ml/kg × 70 kg = 35 ml"."""

    text: str
    inputs: tuple[str, ...]
    is_right: bool


def calculate(expression: str, unit: str = "") -> str:
    """Returns the expression with its result, in `unit` if given. A comma is a decimal sign."""
    if len(expression) + len(unit) > MAX_EXPRESSION_CHARS:
        raise BadCalculation(f"Use at most {MAX_EXPRESSION_CHARS} characters.")
    if re.search(r"(?<![\d.,])[1-9]\d{0,2}[.,]000(?!\d)", expression):
        raise BadCalculation("Write a thousand as 1000, and one as 1.")
    expression = " ".join(expression.replace("*", "×").split())
    result = evaluate(read_tokens(expression, "pl"))
    if unit := unit.strip():
        name, end = read_unit(f" {unit}", 0)
        if unit[end - 1 :].strip(".") or not name:
            raise BadCalculation("That unit is not known. Give one such as mg, ml/h or /min.")
        result = result.converted(Amount.of(Fraction(1), name).units)
    else:
        unit = write_unit(result.units, _POLISH_UNITS)
    number = _decimal(result.value, _MAX_EXACT_DIGITS)
    sign = "=" if Fraction(number) == result.value else "≈"
    number = number if sign == "=" else _decimal(result.value, _ROUNDED_DIGITS)
    digits = f"{number:f}".replace(".", "." if re.search(r"\d\.\d", expression) else ",")
    return f"{expression} {sign} {digits}{'' if unit[:1] in '/%' else ' '}{unit}"


def find_workings(sentence: str) -> Iterator[Working]:
    """Yields each calculation or conversion of units whose result the sentence states."""
    if "=" not in sentence and "≈" not in sentence:
        return
    text = sentence.replace("**", "").replace("`", "")
    tokens = read_tokens(text, detect_language(text) or "pl")
    for at in (at for at, token in enumerate(tokens) if token.kind == "equals"):
        before = _arithmetic(tokens[max(0, at - MAX_TOKENS) : at][::-1])[::-1]
        after = _arithmetic(tokens[at + 1 : at + 1 + MAX_TOKENS])
        # A dash or a bracket may belong to the sentence, and not to the calculation.
        starts = [0, *(n + 1 for n, each in enumerate(before) if each.kind in ("minus", "open"))]
        ends = [n for n, each in enumerate(after) if each.kind in ("minus", "open", "close")]
        lefts = [before[start:] for start in starts if before[start:]]
        rights = [after[:end] for end in (len(after), *ends) if end]
        sides = [(left, right) for left in lefts for right in rights]
        sound = next((pair for pair in sides if _have_equal_ends(*pair)), None)
        # "1 ml = 20 kropli" and "1 g = 4 kcal" are facts, which a quote must give.
        if sound or (sides and sum(bool(token.amount) for token in lefts[-1]) > 1):
            left, right = sound or sides[0]
            inputs = tuple(text[each.start : each.end] for each in left if each.amount)
            yield Working(text[left[0].start : right[-1].end], inputs, bool(sound))


def _arithmetic(tokens: Sequence[Token]) -> list[Token]:
    return list(takewhile(lambda token: token.kind not in ("other", "equals"), tokens))


def _have_equal_ends(*sides: Sequence[Token]) -> bool:
    """Compares both ends, if there is a range: "5–10 mg/kg × 70 kg = 350–700 mg"."""
    ends = ([range_end(side, is_upper=is_upper) for side in sides] for is_upper in (False, True))
    return all(_are_equal(*pair) for pair in ends)


def _are_equal(left: Sequence[Token], right: Sequence[Token]) -> bool:
    """Tells whether the right side is the left one's value, rounded to the digits that it shows."""
    with suppress(BadCalculation):
        shown = evaluate(right)
        result = evaluate(left)
        # An index such as BMI is shown with no unit.
        is_index = not shown.units and len(result.units) > 1
        exact = result.value if is_index else result.converted(shown.units).value
        if len(right) > 1:
            return exact == shown.value
        steps = (Fraction(1, 10**places) for places in range(_MAX_EXACT_DIGITS * 2))
        step = next((each for each in steps if not shown.value % each), Fraction(0))
        return abs(exact - shown.value) <= min(step / 2, abs(exact) * _MAX_ROUNDING)
    return False


def _decimal(value: Fraction, digits: int) -> Decimal:
    """Rounds to that many significant digits, and never to tens."""
    with localcontext(prec=max(digits, len(str(abs(int(value))))), rounding=ROUND_HALF_UP):
        return (Decimal(value.numerator) / value.denominator).normalize()
