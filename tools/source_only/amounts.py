"""Finds the statements that give a figure worth knowing, and wrong figures to go with it."""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from resources.figures import Figure, find_figures
from tools.source_only.grammar import content_terms
from tools.source_only.statements import GAP, Statement, capitalised, stands_alone

_MOST_CHARS = 220
_MOST_AMOUNTS = 2
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_RANGE_LINK = re.compile(r" ?(?:[-–—/]|do|to|and) ?")
_COUNTED = re.compile(r" (?:punkt|par\b|pary|point|pairs)\w*")
# A story, a survey or a worked example gives figures that nobody needs to learn.
_ANECDOTE = re.compile(
    r"\b(?:1[5-9]|20)\d\d\b|\b(?:would|was|were|had|if|assum\w+|example|study|survey|jeśli|gdyby"
    r"|przykład\w*|badan\w+|uczestni\w+|USA|Stan\w+ Zjedn\w+|Amerykan\w+)\b"
    r"|\w{2}[aiyeę](?:ł[aoy]?|li)\b(?<!ciała)",
    re.I,
)
_CONVERSION = re.compile(r"(?<=\w) \((?:about |approximately |ok\. )?\d[^()]{1,20}\)")


@dataclass(frozen=True)
class Amount:
    statement: Statement
    # As written: "135–145 mmol/l".
    text: str
    values: tuple[Decimal, ...]
    unit: str
    gapped: str


def amounts_in(statements: Iterable[Statement]) -> Iterator[Amount]:
    for statement in statements:
        text = _CONVERSION.sub("", statement.text)
        if len(text) > _MOST_CHARS or not _NUMBER.search(text) or _ANECDOTE.search(text):
            continue
        groups = _grouped(text)
        if not stands_alone(text, statement.language) or len(groups) > _MOST_AMOUNTS:
            continue
        for group in groups:
            start, end, unit = group[0].start, group[-1].end, group[-1].unit
            written, values = text[start:end], tuple(figure.value for figure in group)
            is_measure = (
                unit or _COUNTED.match(text, end) or (statement.is_point and len(group) == 2)
            )
            # Only plain numbers can be varied and still look like the key.
            if (
                not is_measure
                or tuple(map(_value, _NUMBER.findall(written)))[: len(group)] != values
            ):
                continue
            gapped = capitalised(f"{text[:start]}{GAP}{text[end:]}")
            if not statement.text.endswith(".") and statement.passage.heading:
                gapped = f"{statement.passage.heading}. {gapped}"
            if len(content_terms(gapped, statement.language)) > 1:
                yield Amount(statement, written, values, unit, gapped)


def wrong_amounts(key: Amount, count: int, rng: random.Random) -> list[str]:
    """Figures of the key's form that neither touch it nor stand in its statement."""
    stated = {figure.value for figure in find_figures(key.statement.text)}
    low, high = min(key.values), max(key.values)
    grain = _grain(key.values)
    is_ratio = bool(re.search(r"\d/\d", key.text))
    width = 0 if is_ratio else high - low
    step = max(width + grain if width else 0, (high / 4 / grain).to_integral_value() * grain, grain)
    if key.unit == "°" and 30 < low < 43 and "C" in key.text:
        step = width + 1
    below, above = [], []
    for times in range(1, 2 * count + 1):
        lower = tuple(value - times * step for value in key.values)
        higher = tuple(value + times * step for value in key.values)
        if min(lower) > 0 and stated.isdisjoint(lower):
            below.append(lower)
        if (key.unit != "%" or max(higher) <= 100) and stated.isdisjoint(higher):
            above.append(higher)
    # The key is as often the smallest or the largest as in the middle.
    fewest = max(0, count - len(above))
    from_below = rng.randint(min(fewest, len(below)), min(count, len(below)))
    return [_written(key, values) for values in below[:from_below] + above[: count - from_below]]


def _grouped(text: str) -> list[list[Figure]]:
    groups: list[list[Figure]] = []
    for figure in find_figures(text):
        if groups and _RANGE_LINK.fullmatch(text, groups[-1][-1].end, figure.start):
            groups[-1].append(figure)
        else:
            groups.append([figure])
    return groups


def _value(number: str) -> Decimal:
    return Decimal(number.replace(",", "."))


def _grain(values: tuple[Decimal, ...]) -> Decimal:
    """The roundest step that keeps a figure as round as the key."""
    steps = map(Decimal, ["500", "100", "50", "10", "5", "1", "0.5", "0.1", "0.05", "0.01"])
    fitting = (
        s for s in steps if all(v % s == 0 for v in values) and (s <= max(values) / 3 or s == 1)
    )
    return next(fitting, Decimal("0.001"))


def _written(key: Amount, values: tuple[Decimal, ...]) -> str:
    remaining = iter(values)

    def swapped(number: re.Match[str]) -> str:
        places = len(re.sub(r"^\d+[.,]?", "", number[0]))
        return f"{next(remaining):.{places}f}".replace(".", "," if "," in number[0] else ".")

    return _NUMBER.sub(swapped, key.text, count=len(values))
