"""Measures how rows still slant on a level sheet, as they do in a photo taken from one side.

Across a wide table, two degrees are enough to put a dose beside the next row's drug.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float32]

_SLOPES = np.linspace(-0.06, 0.06, 25)
# In line heights: how closely the cells of a row line up, and the two ends of a line.
_CELL_SPREAD, _END_SPREAD = 0.15, 0.2


def find_slant(quads: Points, width: float, height: float) -> tuple[float, float]:
    """Returns the slopes at the sheet's top and bottom that best line up its lines and cells."""
    line_height = np.median(quads[:, 3, 1] - quads[:, 0, 1])
    middles = quads.mean(axis=1)
    apart = np.abs(middles[:, None] - middles)
    pairs = np.nonzero(np.triu(apart[..., 1] < line_height / 2 + _SLOPES[-1] * apart[..., 0], 1))
    ends = quads[:, [0, 3]].mean(axis=1), quads[:, [1, 2]].mean(axis=1)

    def fit(slant: tuple[float, float]) -> float:
        rows, lefts, rights = (
            straighten(points, slant, width, height)[:, 1] / line_height
            for points in (middles, *ends)
        )
        in_rows = np.exp(-(((rows[pairs[0]] - rows[pairs[1]]) / _CELL_SPREAD) ** 2)).sum()
        in_lines = np.exp(-(((lefts - rights) / _END_SPREAD) ** 2)).sum()
        # With nothing to choose between two slants, the smaller is the likelier.
        return float(in_rows + 2 * in_lines - 5 * np.abs(slant).sum())

    return max(product(_SLOPES.tolist(), _SLOPES.tolist()), key=fit)


def straighten(points: Points, slant: tuple[float, float], width: float, height: float) -> Points:
    """Moves points up or down so that rows with this slant become level."""
    across, down = points[..., 0], points[..., 1]
    slope = slant[0] + (slant[1] - slant[0]) * down / height
    return np.stack([across, down - slope * (across - width / 2)], axis=-1)
