import numpy as np
import pytest

from resources.extraction.ocr.slant import find_slant, straighten


def table(top, bottom):
    """The outlines of twelve rows of three cells, whose slope goes from `top` to `bottom`."""
    return np.array(
        [
            [
                (x, y + dy + (top + (bottom - top) * y / 500) * (x - 600))
                for x, dy in ((left, 0), (left + 120, 0), (left + 120, 24), (left, 24))
            ]
            for y in range(60, 420, 30)
            for left in (40, 700, 1040)
        ],
        np.float32,
    )


@pytest.mark.parametrize("slant", [(0, 0), (0.03, 0.03), (-0.04, 0.04), (0.05, -0.01)])
def test_cells_far_apart_stay_in_their_row(slant):
    quads = table(*slant)
    level = straighten(quads, find_slant(quads, 1200, 500), 1200, 500)
    assert np.ptp(level[..., 1].mean(axis=1).reshape(12, 3), axis=1).max() < 5
