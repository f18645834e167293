"""Where the marks of a chart go.

Across, places are percentages; down, pixels. A chart so fills any width with its text unscaled.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

# The plot's edges. The margins hold the labels.
_TOP, _BOTTOM = 22, 162
_LEFT, _RIGHT = 14, 96


@dataclass(frozen=True)
class Mark:
    x: str
    y: int
    value: int


@dataclass(frozen=True)
class Column(Mark):
    left: str
    width: str
    height: int


@dataclass(frozen=True)
class Line:
    points: list[Mark]
    segments: list[tuple[Mark, Mark]]
    rules: list[Mark]


def percent_line(values: Sequence[int]) -> Line:
    """Lays out a line through values from 0 to 100, evenly spaced."""
    gaps = len(values) - 1
    points = [
        Mark(
            _x_position(_LEFT + (_RIGHT - _LEFT) * (n / gaps if gaps else 0.5)),
            _y_position(value, 100),
            value,
        )
        for n, value in enumerate(values)
    ]
    rules = [Mark(_x_position(_LEFT - 2), _y_position(value, 100), value) for value in (0, 50, 100)]
    return Line(points, list(pairwise(points)), rules)


def columns(values: Sequence[int]) -> list[Column]:
    slot = 100 / len(values)
    highest = max(*values, 1)
    # Beside a thousand, one must still show.
    tops = [min(_y_position(value, highest), _BOTTOM - 2) if value else _BOTTOM for value in values]
    return [
        Column(
            x=_x_position(slot * (n + 0.5)),
            y=top,
            value=value,
            left=_x_position(slot * (n + 0.2)),
            width=_x_position(slot * 0.6),
            height=_BOTTOM - top,
        )
        for n, (value, top) in enumerate(zip(values, tops, strict=True))
    ]


def _x_position(percent: float) -> str:
    # As text, because a Polish template would write the number with a comma.
    return f"{percent:.2f}%"


def _y_position(value: int, highest: int) -> int:
    return round(_BOTTOM - (_BOTTOM - _TOP) * value / highest)
