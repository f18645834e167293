"""Makes wrong quantities that look like the key and that no source gives for the same fact."""

import math
import random
import re
from collections.abc import Sequence
from decimal import Decimal

from tools.source_only.facts.amounts import NUMBER, Amount
from tools.source_only.facts.statements import Statement

Values = tuple[Decimal, ...]

_GRAINS = [Decimal(lead).scaleb(power) for power in range(2, -4, -1) for lead in (5, 1)]
_SAME_FACT = 0.5
_ROUND_STEPS = [Decimal(lead).scaleb(power) for power in range(-3, 7) for lead in (1, 2, 5)]
# After 2, 3 and 4 a Polish noun has another form than after 5.
_AFTER_FIVE = {
    "godziny": "godzin",
    "minuty": "minut",
    "sekundy": "sekund",
    "tygodnie": "tygodni",
    "miesiące": "miesięcy",
    "lata": "lat",
    "punkty": "punktów",
    "pary": "par",
    "litry": "litrów",
    "chromosomy": "chromosomów",
}
_SPELT_OUT = re.compile(r"\d (?!mmHg|mmol|kcal|mOsm|percent|procent)([^\W\d_]{4,}|lat|par|day)\b")


def wrong_amounts(
    key: Amount, statements: Sequence[Statement], count: int, rng: random.Random
) -> list[str]:
    """`statements` are those of the sources that hold a number."""
    taken = _also_given(key, statements)
    step = _step(key)
    sides: list[list[str]] = []
    for sign in (-1, 1):
        shifted = (_shifted(key, sign * times * step) for times in range(1, count + 2))
        free = (v for v in shifted if _is_possible(key, v) and not _touches(key, v, taken))
        sides.append([text for values in free if (text := _written(key, values))])
    below, above = sides
    # The key is as often the smallest or the largest as in the middle, where there is room.
    most = min(count, len(below))
    from_below = rng.randint(min(most, max(0, count - len(above))), most)
    return below[:from_below] + above[: count - from_below]


def _also_given(key: Amount, statements: Sequence[Statement]) -> set[Values]:
    fact = {each for each in key.statement.terms if each.isalpha()}
    return {
        tuple(quantity.value for quantity in group)
        for statement in statements
        if len(fact & statement.terms) > _SAME_FACT * len(fact) or statement is key.statement
        for group in statement.quantities
        if group[-1].unit == key.unit
    }


def _is_ratio(key: Amount) -> bool:
    return bool(re.search(r"\d[/:]\d", key.text))


def _is_temperature(key: Amount) -> bool:
    return key.unit == "°" and "C" in key.text


def _step(key: Amount) -> Decimal:
    low, high = min(key.values), max(key.values)
    # The roundest step that keeps wrong values as round as the key, and no finer than its digits.
    finest = Decimal(1).scaleb(max(int(value.as_tuple().exponent) for value in key.values))
    fitting = (each for each in _GRAINS if all(value % each == 0 for value in key.values))
    grain = max(finest, next((each for each in fitting if each <= high / 3), finest))
    if _is_temperature(key) and 30 < low < 43:
        return high - low + 1
    is_range = low < high and not _is_ratio(key)
    if is_range and high - low <= max(high / 5, grain):
        return high - low + min(grain, Decimal(5) if high <= 100 else grain)
    if is_range:
        # A wide range moves by less than its width, or the wrong ones would all be absurd.
        return math.ceil((high - low) * 7 / 10 / grain) * grain
    steps = [step for step in _ROUND_STEPS if step % grain == 0]
    return next((step for step in steps if step >= high / 6), high)


def _shifted(key: Amount, by: Decimal) -> Values:
    if ":" in key.text:
        return (key.values[0] + by, *key.values[1:])
    if _is_ratio(key):
        return (key.values[0] + by, *(value + by / 2 for value in key.values[1:]))
    return tuple(value + by for value in key.values)


def _is_possible(key: Amount, values: Values) -> bool:
    is_angle = key.unit == "°" and not _is_temperature(key) and max(key.values) <= 90
    ceiling = 90 if is_angle else 100 if key.unit == "%" and max(key.values) <= 100 else None
    return min(values) > min(key.values) / 5 and (ceiling is None or max(values) <= ceiling)


def _touches(key: Amount, values: Values, taken: set[Values]) -> bool:
    """A range that lies inside another, or around it, can be defended."""
    if _is_ratio(key):
        return values in taken
    return any((min(values) - min(other)) * (max(values) - max(other)) <= 0 for other in taken)


def _written(key: Amount, values: Values) -> str:
    """Empty if the unit's word would not agree with the number."""
    remaining = iter(values)
    mark = "," if "," in key.text else "."

    def swapped(number: re.Match[str]) -> str:
        places = len(re.sub(r"^\d+[.,]?", "", number[0]))
        return f"{next(remaining):.{places}f}".replace(".", mark)

    text = NUMBER.sub(swapped, key.text, count=len(values))
    word = _SPELT_OUT.search(key.text)
    if not word:
        return text
    before, after = (_count_class(each, key.statement.language) for each in (key.text, text))
    if before == after:
        return text
    if (before, after) == ("few", "many"):
        return text.replace(word[1], _AFTER_FIVE.get(word[1], word[1]))
    return ""


def _count_class(amount: str, language: str) -> str:
    last = NUMBER.findall(amount)[-1]
    if not last.isdigit():
        return "many" if language == "en" else "part"
    value = int(last)
    if value == 1:
        return "one"
    is_few = value % 10 in (2, 3, 4) and value % 100 not in (12, 13, 14)
    return "few" if is_few and language == "pl" else "many"
