"""Finds the numbers in a text, with their units, and compares them with another text's."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from resources.text.language import detect_language
from resources.text.number_words import NUMBER_IN_WORDS, read_scale, value_of_words
from resources.text.units import bracketed_units, divisors, read_unit, speaks_of_daily

_FRACTIONS = "¼½¾⅓⅔⅛"
# A label is narrower than a list's marker, as a line may open with a quantity: "7.4. To norma".
_NUMBER = re.compile(
    rf"""
    (?P<label>^[ \t\#>*]{{0,9}}\d{{1,2}}[.)](?=[ \t]+\S) | \[\d{{1,3}}\])
    | (?P<minus>(?:(?<![^\s(=:<>≤≥])(?<!\d\s)[-–] | (?<!\d)(?<!\d\s)−))?
      (?: (?:(?P<whole>\d{{1,3}})[ ]?)??
          (?P<fraction>[{_FRACTIONS}] | (?<![\d/])(?:1/[2-8]|2/3|3/4)(?![\d/]|[.,]\d))
        | (?P<digits>(?:[1-9]\d{{0,2}}(?:[ \u00a0\u2009\u202f]\d{{3}}){{1,5}}(?!\d)
                       | \d{{1,30}} | (?<![^\s(])(?=\.\d))(?:[.,]\d{{1,30}}){{0,5}})
          (?P<power>⁻?[⁰¹²³⁴-⁹]{{1,2}}|\^-?\d{{1,2}})? )
    | (?P<words>{NUMBER_IN_WORDS})
    """,
    re.I | re.M | re.X,
)
DASHES = "-‐‑‒–—―−"
# Joins the ends of a range or ratio: "5–10 mg", "120/80", "30:2". A next item's dash joins nothing.
_RANGE_LINK = re.compile(
    rf":|(?!\s{{0,2}}\n\s{{0,2}}[-–—]\s)\s{{0,3}}(?:[{DASHES}/]|do|to)\s{{0,3}}", re.I
)
# Joins numbers that share one unit: "5 lub 10 mg".
_LINK = re.compile(rf"{_RANGE_LINK.pattern}|\s{{0,3}}(?:±|and|or|lub|albo|i|a)\s{{0,3}}", re.I)
_BETWEEN = re.compile(r"\b(?:between|(?:po)?mi[eę]dzy)\s\Z", re.I)
_DECADE = re.compile(r"(?:1\d|20)\d0s")
_GLUED_TO_NAME = re.compile(r"(?<=[^\W\d_])(?<![\d\s]x)", re.I)


@dataclass(frozen=True)
class Quantity:
    # The span covers the number and the unit written after it.
    start: int
    end: int
    value: Decimal
    # One spelling for each unit ("mg/kg", "/min"), or "". Both ends of a range carry it.
    unit: str
    in_words: bool = False


@dataclass(frozen=True)
class Measure:
    """A quantity with a unit, or a range or ratio of them."""

    start: int
    text: str
    values: tuple[Decimal, ...]
    unit: str


def find_quantities(text: str, language: str = "") -> list[Quantity]:
    """Finds quantities in order, but no list numbers, markers such as [1] or names such as B12."""
    return [
        quantity
        for quantity in _read_quantities(text, language or detect_language(text))
        if _is_stated(quantity)
    ]


def grouped_quantities(text: str) -> list[list[Quantity]]:
    """Finds the text's quantities, with the ends of a range or a ratio in one group."""
    quantities = find_quantities(text)
    continuing = {second for _first, second in _range_pairs(text, quantities)}
    groups: list[list[Quantity]] = []
    for quantity in quantities:
        if quantity not in continuing:
            groups.append([])
        groups[-1].append(quantity)
    return groups


def find_measures(text: str) -> list[Measure]:
    return [
        Measure(g[0].start, text[g[0].start : g[-1].end], tuple(q.value for q in g), g[0].unit)
        for g in grouped_quantities(text)
        if g[0].unit
    ]


def unsupported_quantities(claim: str, source: str) -> list[str]:
    """Returns the claim's quantities that the source does not hold, as the claim writes them."""
    language = detect_language(source)
    claimed = list(filter(_is_stated, _read_quantities(claim, detect_language(claim) or language)))
    if not claimed:
        return []
    held: dict[Decimal, set[str]] = defaultdict(set)
    headings = bracketed_units(source)
    given = _read_quantities(source, language)
    for quantity in given:
        held[quantity.value] |= {quantity.unit} if quantity.unit else {"", *headings}
    # "Dawka dobowa: 4 g" states "4 g na dobę", unless another quantity could be the daily one.
    if speaks_of_daily(source) and len(measures := find_measures(source)) == 1:
        for value in measures[0].values:
            held[value].add(f"{measures[0].unit}/day")
    asked_per = divisors(claim)
    missing = (
        quantity
        for quantity in claimed
        if not any(_unit_fits(quantity.unit, unit, asked_per) for unit in held[quantity.value])
    )
    unsupported = [claim[quantity.start : quantity.end] for quantity in missing]
    return list(dict.fromkeys(unsupported)) or _mismatched_pairs(claim, claimed, source, given)


def changed_quantities(original: str, translation: str) -> list[str]:
    """Returns the quantities that a translation lost, then those added. A changed one is both."""
    before = _read_quantities(original, detect_language(original))
    after = _read_quantities(translation, detect_language(translation))
    lost = [original[quantity.start : quantity.end] for quantity in _unmatched(before, after)]
    added = [translation[quantity.start : quantity.end] for quantity in _unmatched(after, before)]
    return list(dict.fromkeys(lost + added))


def _mismatched_pairs(
    claim: str, claimed: list[Quantity], source: str, given: list[Quantity]
) -> list[str]:
    """Returns ranges and ratios put together from the ends of others: "80/120" from "120/80"."""
    known = {(first.value, second.value) for first, second in _linked_pairs(source, given)}
    paired = {quantity for pair in _range_pairs(source, given) for quantity in pair}
    single = {quantity.value for quantity in given if quantity not in paired}
    return [
        claim[first.start : second.end]
        for first, second in _range_pairs(claim, claimed)
        if (first.value, second.value) not in known and not {first.value, second.value} <= single
    ]


def _linked_pairs(text: str, quantities: list[Quantity]) -> list[tuple[Quantity, Quantity]]:
    return [
        (first, second)
        for first, second in pairwise(quantities)
        if first.unit == second.unit and _LINK.fullmatch(text, first.end, second.start)
    ]


def _range_pairs(text: str, quantities: list[Quantity]) -> list[tuple[Quantity, Quantity]]:
    return [
        (first, second)
        for first, second in _linked_pairs(text, quantities)
        if _RANGE_LINK.fullmatch(text, first.end, second.start)
        or _BETWEEN.search(text, max(0, first.start - 10), first.start)
    ]


def _is_stated(quantity: Quantity) -> bool:
    # Without a unit, "one" and "oba" are more often grammar than measurement.
    return bool(quantity.unit) or not quantity.in_words


def _unit_fits(claimed: str, held: str, asked_per: set[str]) -> bool:
    if claimed in ("", held) or (claimed, held) == ("year", ""):
        return True
    # "How much a minute? 5 l" states all of "5 l/min".
    rest = held.removeprefix(f"{claimed}/")
    return rest != held and set(rest.split("/")) <= asked_per


def _unmatched(quantities: list[Quantity], others: list[Quantity]) -> list[Quantity]:
    def identity(quantity: Quantity) -> tuple[Decimal, str]:
        # "W 1990 roku" is "in 1990", and "65 lat" is "aged 65".
        return quantity.value, "" if quantity.unit == "year" else quantity.unit

    available = Counter(map(identity, others))
    unmatched = []
    for quantity in filter(_is_stated, quantities):
        available[identity(quantity)] -= 1
        if available[identity(quantity)] < 0:
            unmatched.append(quantity)
    return unmatched


def _read_quantities(text: str, language: str) -> list[Quantity]:
    quantities: list[Quantity] = []
    scale = 1
    # Backwards, because the start of a range takes its unit and scale from the end.
    for match in reversed([m for m in _NUMBER.finditer(text) if m[0] and not m["label"]]):
        if language == "pl" and match[0].lower() == "ten":
            continue
        own_scale, end = read_scale(text, match.end())
        unit, end = read_unit(text, end)
        if not unit and _GLUED_TO_NAME.match(text, match.start()):
            continue
        if _DECADE.fullmatch(text, match.start(), end):
            unit = ""
        opens_range = not unit and bool(
            quantities and _LINK.fullmatch(text, end, quantities[-1].start)
        )
        if opens_range:
            unit = quantities[-1].unit
        for value in reversed(_values(match, language)):
            # "4–5 mln" starts at four million, but "500–2 tys." at five hundred.
            if not (opens_range and own_scale == 1 and value * scale < quantities[-1].value):
                scale = own_scale
            quantities.append(
                Quantity(match.start(), end, value * scale, unit, bool(match["words"]))
            )
    return quantities[::-1]


def _values(match: re.Match[str], language: str) -> list[Decimal]:
    if match["words"]:
        return [value_of_words(match["words"])]
    if match["fraction"]:
        above, below = re.split("[/⁄]", unicodedata.normalize("NFKC", match["fraction"]))
        values = [int(match["whole"] or 0) + Decimal(above) / Decimal(below)]
    else:
        values = _digit_values(re.sub(r"\s", "", match["digits"]), language)
    if match["power"] and values[-1] == 10:
        power = unicodedata.normalize("NFKC", match["power"]).replace("−", "-")
        values[-1] **= int(power.lstrip("^"))
    return [-value for value in values] if match["minus"] else values


def _digit_values(digits: str, language: str) -> list[Decimal]:
    # In Polish "1,025" is a little over one; in English it is over a thousand.
    is_polish_decimal = language == "pl" and re.fullmatch(r"\d+,(?!000)\d+", digits)
    if not is_polish_decimal and re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits):
        digits = digits.replace(",", "")
    elif re.fullmatch(r"[1-9]\d{0,2}(\.\d{3}){2,}", digits) or (
        language == "pl" and re.fullmatch(r"[1-9]\d{0,2}\.000", digits)
    ):
        digits = digits.replace(".", "")
    parts = re.split("[.,]", digits)
    if len(parts) > 2:  # A date or a list: "12.03.2020", "1,2,3".
        return [Decimal(part) for part in parts if part]
    return [Decimal(".".join(parts))]
