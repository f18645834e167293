"""Reads the picture of a line, and each quantity in it a second time."""

import cv2
import numpy as np

from resources.extraction.ocr.agreement import Span, find_candidates, is_sure, mend_litres
from resources.extraction.ocr.engine import Pixels, recognise
from resources.extraction.ocr.reading import Reading
from resources.extraction.ocr.small_digits import check_small_digits

_STRETCH = 1.5


def read_line(picture: Pixels) -> Reading:
    return _mended(recognise(picture), picture)


def find_unsure(picture: Pixels, first: Reading, from_x: int, to_x: int) -> list[Span]:
    """Returns the spans of the quantities that a second reading of this part does not confirm."""
    unsure = []
    for (start, end), spans in _windows(first.text):
        left = round(first.places[start - 1]) if start else from_x
        right = round(first.places[end]) if end < len(first.text) else to_x
        second = _read_again(picture, left, right)
        unsure += [span for span in spans if not is_sure(first, span, second)]
    return unsure


def _windows(text: str) -> list[tuple[Span, list[Span]]]:
    """Groups the quantities into stretches that take in a word on either side."""
    windows: list[tuple[Span, list[Span]]] = []
    for span in find_candidates(text):
        start = text.rfind(" ", 0, max(span[0] - 1, 0)) + 1
        end = f"{text}   ".find(" ", span[1] + 2)
        spans = [span]
        if windows and start < windows[-1][0][1]:
            (start, _end), earlier = windows.pop()
            spans = earlier + spans
        windows.append(((start, min(end, len(text))), spans))
    return windows


def _read_again(picture: Pixels, left: int, right: int) -> Reading:
    """Reads a part of a line in a way that shares as little as it can with the first.

    The sentence is gone, so the model cannot guess from it. The part is grey, sharpened and
    widened, so a comma that fell between two strips has one of its own.
    """
    grey = cv2.cvtColor(picture[:, left:right], cv2.COLOR_RGB2GRAY)
    sharp = cv2.addWeighted(grey, 1.8, cv2.GaussianBlur(grey, (0, 0), 2.5), -0.8, 0)
    part = np.asarray(cv2.normalize(sharp, sharp, 0, 255, cv2.NORM_MINMAX), np.uint8)
    reading = recognise(part, _STRETCH)
    return _mended(reading._replace(places=[left + place for place in reading.places]), picture)


def _mended(reading: Reading, picture: Pixels) -> Reading:
    return mend_litres(check_small_digits(reading, picture))
