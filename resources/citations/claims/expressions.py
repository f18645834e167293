"""Reads arithmetic as people write it: "1 g ÷ 250 mg/5 ml"."""

import operator
import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from resources.citations.claims.arithmetic import Amount, BadCalculation
from resources.text.quantities import find_quantities

MAX_TOKENS = 60

# A colon divides only between spaces, and a slash with none binds first, as in "250 mg/5 ml".
_SIGN = re.compile(
    r"(?P<per>(?<=\S)/(?=\S))|(?P<divide>[/÷]|(?<=\s):(?=\s))|(?P<times>[×*·⋅]|x(?![^\W\d]))"
    r"|(?P<range>(?<=\d)[-–](?=\d))"
    r"|(?P<plus>\+)|(?P<minus>[-−–])|(?P<open>\()|(?P<close>\))|(?P<square>²)|(?P<equals>[=≈])"
    r"|(?P<other>[^\W\d_]+|\S)"
)
# Says what is weighed or counted, and is no unit.
_COUNTED = re.compile(
    r"(?<=j\.m)\.|"
    r"\s?(?:m\.?\s?c\b\.?|masy ciała|(?:kropl|kropel|tabl|dawk|dawek|ampuł|drop|dose)\w*\.?)"
)
_THIRD = re.compile(r"[⅓⅔]|\d/[367]")
_POWER = re.compile(r"(\d[\d.,]*)([⁻⁰¹²³⁴-⁹]+|\^-?\d+)")
# From the loosest to the tightest.
_OPERATIONS: list[dict[str, Callable[[Amount, Amount], Amount]]] = [
    {"plus": operator.add, "minus": operator.sub},
    {"times": operator.mul, "divide": operator.truediv},
    {"per": operator.truediv},
]


class Token(NamedTuple):
    kind: str
    start: int
    end: int
    amount: Amount | None = None


def read_tokens(text: str, language: str) -> list[Token]:
    tokens: list[Token] = []
    position = 0
    for quantity in find_quantities(text, language):
        if quantity.start < position:
            continue
        tokens += _signs(text, position, quantity.start)
        amount = _amount(text[quantity.start : quantity.end], language)
        counted = _COUNTED.match(text, quantity.end)
        position = counted.end() if counted else quantity.end
        tokens.append(Token("amount" if amount else "other", quantity.start, position, amount))
    return [*tokens, *_signs(text, position, len(text))]


def evaluate(tokens: Sequence[Token]) -> Amount:
    """Returns the expression's value, or raises BadCalculation."""
    if len(tokens) > MAX_TOKENS:
        raise BadCalculation(f"Use at most {MAX_TOKENS} numbers and signs at once.")
    if any(token.kind == "range" for token in tokens):
        raise BadCalculation("Work out each end of a range by itself. Put spaces around a minus.")
    left = deque(tokens)
    result = _operation(left, 0)
    if left:
        raise _malformed()
    return result


def range_end(tokens: Sequence[Token], *, is_upper: bool) -> list[Token]:
    """Returns the expression with one end of each range in its place, under the range's unit."""
    kept: list[Token] = []
    for token in tokens:
        if len(kept) > 1 and kept[-1].kind == "range" and token.amount and kept[-2].amount:
            lower = Amount(kept[-2].amount.value, token.amount.units)
            kept[-2:] = [token if is_upper else token._replace(amount=lower)]
        else:
            kept.append(token)
    return kept


def _amount(written: str, language: str) -> Amount | None:
    # Read alone, the 10 of "10 / 2 ml" takes no unit from what follows.
    quantities = find_quantities(written, language)
    if len(quantities) != 1:
        return None
    value = Fraction(quantities[0].value)
    if _THIRD.search(written):
        value = value.limit_denominator(10**12)
    # Only a power of ten is part of a quantity's value.
    if (power := _POWER.search(written)) and power[1] != "10":
        if power[2] not in ("²", "^2") or value < 0:
            return None
        value *= value
    return Amount.of(value, quantities[0].unit)


def _signs(text: str, start: int, end: int) -> Iterator[Token]:
    # One character more, so that a sign can see the digit after it.
    for found in _SIGN.finditer(text, start, end + 1):
        if found.start() < end:
            yield Token(found.lastgroup or "other", *found.span())


def _operation(left: deque[Token], level: int) -> Amount:
    if level == len(_OPERATIONS):
        return _operand(left)
    result = _operation(left, level + 1)
    while left and left[0].kind in _OPERATIONS[level]:
        result = _OPERATIONS[level][left.popleft().kind](result, _operation(left, level + 1))
    return result


def _operand(left: deque[Token]) -> Amount:
    if not left:
        raise _malformed()
    token = left.popleft()
    if token.amount:
        return token.amount
    if token.kind != "open":
        raise _malformed()
    inner = _operation(left, 0)
    if not left or left.popleft().kind != "close":
        raise _malformed()
    if left and left[0].kind == "square":
        left.popleft()
        # Squares of squares would outgrow any memory.
        if max(abs(inner.value.numerator), inner.value.denominator) > 10**30:
            raise BadCalculation("That number is too long to square.")
        return inner * inner
    return inner


def _malformed() -> BadCalculation:
    return BadCalculation(
        "Write only numbers with their units, + - × / and brackets, as in 0,5 ml/kg × 70 kg."
    )
