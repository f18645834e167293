"""Exact arithmetic on quantities, with their units checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod
from typing import Self

from wolfmed.errors import UserError

MAX_UNIT_POWER = 4

# Each unit's size in the first of its kind. A unit that is not here converts to nothing else.
_KINDS = {
    "g": {"kg": "1e3", "mg": "1e-3", "µg": "1e-6", "ng": "1e-9", "pg": "1e-12"},
    "l": {"dl": "1e-1", "ml": "1e-3", "µl": "1e-6"},
    "mol": {"mmol": "1e-3", "µmol": "1e-6", "nmol": "1e-9"},
    "m": {"km": "1e3", "cm": "1e-2", "mm": "1e-3", "µm": "1e-6", "nm": "1e-9"},
    "s": {"ms": "1e-3", "min": "60", "h": "3600", "day": "86400", "week": "604800"},
    "month": {"year": "12"},
    "IU": {"mIU": "1e-3"},
    "": {"%": "1e-2", "‰": "1e-3"},
}
_SIZES = {
    unit: (kind, Fraction(size)) for kind, sizes in _KINDS.items() for unit, size in sizes.items()
}


class BadCalculation(UserError):
    """Its message is for the model."""


@dataclass(frozen=True)
class Amount:
    value: Fraction
    # The power of each unit: {"mg": 1, "kg": -1}.
    units: Mapping[str, int]

    @classmethod
    def of(cls, value: Fraction, unit: str) -> Self:
        """Takes a unit as `resources.text.units` spells it, such as "mg/m²/day"."""
        units: Mapping[str, int] = {}
        for index, name in enumerate(unit.split("/")):
            power = (-1 if index else 1) * (2 if name.endswith("²") else 1)
            units = _joined(units, {name.removesuffix("²"): power} if name else {})
        return cls(value, units)

    def converted(self, units: Mapping[str, int]) -> "Amount":
        if _dimension(units) != _dimension(self.units):
            names = (write_unit(each) or "a plain number" for each in (self.units, units))
            raise BadCalculation("The units do not agree: {} and {}.".format(*names))
        return Amount(self.value * _size(self.units) / _size(units), units)

    def __add__(self, other: "Amount") -> "Amount":
        # "100 mg + 10%" and "5 + 10%" have no one meaning.
        if ("%" in self.units) != ("%" in other.units):
            raise BadCalculation("Multiply by the percentage first.")
        return Amount(self.value + other.converted(self.units).value, self.units)

    def __sub__(self, other: "Amount") -> "Amount":
        return self + Amount(-other.value, other.units)

    def __mul__(self, other: "Amount") -> "Amount":
        units = _joined(self.units, other.units)
        if any(abs(power) > MAX_UNIT_POWER for power in units.values()):
            raise BadCalculation(f"A unit's power can be at most {MAX_UNIT_POWER}.")
        return Amount(self.value * other.value, units)._cancelled()

    def __truediv__(self, other: "Amount") -> "Amount":
        if not other.value:
            raise BadCalculation("That divides by zero.")
        return self * Amount(1 / other.value, {unit: -power for unit, power in other.units.items()})

    def _cancelled(self) -> "Amount":
        """Cancels units of one kind, as in "ml/h × min", but keeps a dose per kilogram."""
        if "%" in self.units and len(self.units) > 1:
            return self.converted(_joined(self.units, {"%": -self.units["%"]}))._cancelled()
        above = sorted((unit for unit, power in self.units.items() if power > 0), key=_measure)
        below = [unit for unit, power in self.units.items() if power < 0]
        masses = sum(self.units[unit] for unit in above if _measure(unit)[0] == "g")
        for top, bottom in product(reversed(above), below):
            if _measure(top)[0] == _measure(bottom)[0] and (bottom != "kg" or masses > 1):
                return self.converted(_joined(self.units, {top: -1, bottom: 1}))._cancelled()
        return self


def write_unit(units: Mapping[str, int], names: Mapping[str, str] | None = None) -> str:
    """Writes the units as "mg/kg/h", with `names` in place of those that it has."""

    def written(unit: str, power: int) -> str:
        return (names or {}).get(unit, unit) + {1: "", 2: "²"}.get(power, f"^{power}")

    above = "·".join(written(unit, power) for unit, power in units.items() if power > 0)
    below = (written(unit, -power) for unit, power in units.items() if power < 0)
    return "/".join([above, *below])


def _measure(unit: str) -> tuple[str, Fraction]:
    return _SIZES.get(unit, (unit, Fraction(1)))


def _joined(one: Mapping[str, int], other: Mapping[str, int]) -> dict[str, int]:
    powers = {unit: one.get(unit, 0) + other.get(unit, 0) for unit in (*one, *other)}
    return {unit: power for unit, power in powers.items() if power}


def _dimension(units: Mapping[str, int]) -> dict[str, int]:
    kinds: dict[str, int] = {}
    for unit, power in units.items():
        kinds = _joined(kinds, {_measure(unit)[0]: power} if _measure(unit)[0] else {})
    return kinds


def _size(units: Mapping[str, int]) -> Fraction:
    return prod((_measure(unit)[1] ** power for unit, power in units.items()), start=Fraction(1))
