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
    r"|(?P<plus>\+)|(?P<minus>[-−–])|(?P<open>\()|(?P<close>\))|(?P<square>²)|(?P<equals>[=≈])"
    r"|(?P<other>[^\W\d_]+|\S)"
)
# Says what is weighed or counted, and is no unit.
_COUNTED = re.compile(
    r"(?<=j\.m)\.|"
    r"\s?(?:m\.?\s?c\b\.?|masy ciała|(?:kropl|kropel|tabl|dawk|dawek|ampuł|drop|dose)\w*\.?)"
)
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
        # The 10 of "10 / 2 ml" is not the start of a range, and takes no unit from its end.
        is_bare = not any(map(str.isalpha, written := text[quantity.start : quantity.end]))
        unit = "" if is_bare and written[-1].isdigit() else quantity.unit
        counted = _COUNTED.match(text, quantity.end)
        position = counted.end() if counted else quantity.end
        amount = Amount.of(Fraction(quantity.value), unit)
        tokens.append(Token("amount", quantity.start, position, amount))
    return [*tokens, *_signs(text, position, len(text))]


def evaluate(tokens: Sequence[Token]) -> Amount:
    """Returns the expression's value, or raises BadCalculation."""
    if len(tokens) > MAX_TOKENS:
        raise BadCalculation(f"Use at most {MAX_TOKENS} numbers and signs at once.")
    left = deque(tokens)
    result = _operation(left, 0)
    if left:
        raise _malformed()
    return result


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
