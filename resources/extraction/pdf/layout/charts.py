"""Finds the numbers along a chart's axis, which line up like a table's column and say nothing."""

import re
from collections import defaultdict
from itertools import pairwise

from resources.extraction.pdf.shapes import Line

_NUMBER = re.compile(r"(\d+(?:[.,]\d+)?) ?%?")
_MIN_TICKS = 4


def axis_labels(lines: list[Line]) -> set[Line]:
    """Returns the numbers that rise evenly from 0, one above another, with nothing beside most."""
    stacked: dict[int, list[tuple[float, Line]]] = defaultdict(list)
    for line in lines:
        if len(line.text) < 8 and (found := _NUMBER.fullmatch(line.text)):
            stacked[round(line.right / line.size)].append((float(found[1].replace(",", ".")), line))
    labels: set[Line] = set()
    for ticks in stacked.values():
        ticks.sort(key=lambda tick: -tick[1].baseline)
        if len(ticks) < _MIN_TICKS or ticks[0][0] != 0:
            continue
        steps = {round(above[0] - below[0], 6) for below, above in pairwise(ticks)}
        own = {line for _, line in ticks}
        # A scale of points is a table: each number has its description at the same height.
        described = sum(
            any(abs(x.baseline - tick.baseline) < 0.3 * tick.size for x in lines if x not in own)
            for tick in own
        )
        if len(steps) == 1 and min(steps) > 0 and described < len(own) / 2:
            labels |= own
    return labels
