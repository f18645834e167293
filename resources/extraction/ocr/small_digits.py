"""Checks powers and fractions against the ink, and reads their small digits by themselves.

In a line the model takes 10⁹ for "109" and ¼ for ½, and does so with confidence at every size.
"""

import re
from typing import NamedTuple

import cv2
import numpy as np

from resources.extraction.characters.scripts import raised
from resources.extraction.ocr.engine import LINE_HEIGHT, Pixels, recognise
from resources.extraction.ocr.reading import Reading

_MIN_CONFIDENCE = 0.6
_POWER = re.compile(r"(?<![\d.,])10(-?\d{1,2})?(?![.,]?\d|[°%⁰¹²³⁴-⁹⁻])")
_LAST_DIGIT = re.compile(r"(?<=\d)\d(?!\d)")
_FRACTION = re.compile(r"(\d)?([½¼¾])")
# A fraction with a whole number before it is wider than this many times its height.
_MIXED_WIDTH = 1.45


class _Blot(NamedTuple):
    """A connected patch of ink."""

    left: int
    top: int
    right: int
    bottom: int


def check_small_digits(reading: Reading, picture: Pixels) -> Reading:
    """Raises the digits of a power, and takes all confidence from those that the ink belies."""
    text, places, confidences = reading.text, reading.places, list(reading.confidences)
    if not any(map(str.isnumeric, text)):
        return reading
    grey, blots = _find_blots(picture)
    for match in _POWER.finditer(text):
        zero, last = match.start() + 1, match.end() - 1
        if power := _raised_between(blots, places[zero], max(places[last] + 10, places[zero] + 26)):
            digits = match[1] or ""
            text = text[: zero + 1] + raised(digits) + text[last + 1 :] if digits else text
            if not digits or _read(grey, power) != digits.lstrip("-"):
                confidences[last] = 0
    # A footnote's sign or a degree sign, read as one more digit.
    for match in _LAST_DIGIT.finditer(text):
        if _raised_between(blots, places[match.start() - 1], places[match.start()] + 6):
            confidences[match.start()] = 0
    for match in _FRACTION.finditer(text):
        # The model has not learnt ¼ and ¾, so that it is right about them only by luck.
        if match[2] != "½" or not _is_half(grey, blots, places[match.start() : match.end()]):
            confidences[match.end() - 1] = 0
    return Reading(text, places, confidences)


def _raised_between(blots: list[_Blot], after: float, before: float) -> _Blot | None:
    """Returns the small, raised ink that follows the digit at `after`."""
    near = [blot for blot in blots if after - LINE_HEIGHT * 0.6 < blot.left < after]
    if not near:
        return None
    base = max(near, key=lambda blot: blot.bottom - blot.top)
    height = base.bottom - base.top
    found = [
        blot
        for blot in blots
        if after < (blot.left + blot.right) / 2 < before
        and base.top < blot.bottom < base.bottom - 0.25 * height
        and blot.bottom - blot.top > 0.4 * height
    ]
    return _around(found) if found else None


def _is_half(grey: Pixels, blots: list[_Blot], places: list[float]) -> bool:
    """Tells whether the ink ends in a small 2, and is as wide as the characters read from it."""
    own = _blots_at(blots, places)
    if not own:
        return False
    whole, last = _around(own), max(own, key=lambda blot: blot.right)
    height = whole.bottom - whole.top
    if (whole.right - whole.left > _MIXED_WIDTH * height) != (len(places) > 1):
        return False
    # Blur may have joined the denominator to the stroke.
    top = max(last.top, whole.bottom - round(0.62 * height))
    left = max(last.left, last.right - round(0.5 * height))
    return _read(grey, _Blot(left, top, last.right, whole.bottom)) == "2"


def _blots_at(blots: list[_Blot], places: list[float]) -> list[_Blot]:
    """Returns the ink of the characters at these places, without specks."""
    return [
        blot
        for blot in blots
        if blot.left < places[-1] + 14
        and blot.right > places[0] - 8
        and blot.bottom - blot.top > LINE_HEIGHT / 6
    ]


def _around(blots: list[_Blot]) -> _Blot:
    lefts, tops, rights, bottoms = zip(*blots, strict=True)
    return _Blot(min(lefts), min(tops), max(rights), max(bottoms))


def _find_blots(picture: Pixels) -> tuple[Pixels, list[_Blot]]:
    """Returns the line as black ink on white, and its patches of ink."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY).astype(np.float32)
    if np.median(grey) < grey.mean():
        grey = 255 - grey
    paper, ink = np.percentile(grey, [60, 1])
    even = ((grey - ink) * 255 / max(paper - ink, 1)).clip(0, 255).astype(np.uint8)
    boxes = cv2.connectedComponentsWithStats((even < 140).astype(np.uint8))[2][1:]
    return even, [_Blot(x, y, x + w, y + h) for x, y, w, h, area in boxes.tolist() if area > 8]


def _read(grey: Pixels, blot: _Blot) -> str:
    digits = grey[blot.top : blot.bottom, blot.left : blot.right]
    margin = digits.shape[0] // 3 + 1
    reading = recognise(np.pad(digits, [(margin, margin), (2 * margin,) * 2], constant_values=255))
    found = "".join(filter(str.isdecimal, reading.text))
    return found if reading.confidence > _MIN_CONFIDENCE else ""
