"""Turns the outlines on a sheet into lines of runs, in the form that a PDF's lines have."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from resources.blocks.model import Run, Style
from resources.extraction.ocr.engine import LINE_HEIGHT, Pixels, Quad
from resources.extraction.ocr.lines import find_unsure, read_line
from resources.extraction.ocr.reading import Reading
from resources.extraction.ocr.upright import Sheet, cut_line, sides
from resources.extraction.pdf.shapes import Line
from resources.extraction.pictures import encode
from resources.extraction.result import Picture

# Below this mean confidence a line is illegible, or is no writing at all.
MIN_LINE_CONFIDENCE = 0.75
# The usual print is taken to be of this size, in points.
_BODY_SIZE = 11
# An outline is about this many times as tall as its font's size.
_OUTLINE_EMS = 1.3
# Letters further apart than this, in pixels of a line's picture, stand in different cells.
_CELL_GAP = 1.5 * LINE_HEIGHT


@dataclass
class SheetLines:
    lines: list[Line] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    has_illegible: bool = False
    points_a_pixel: float = 1


class _Printed(NamedTuple):
    quad: Quad
    picture: Pixels
    reading: Reading


def read_lines(sheet: Sheet) -> SheetLines:
    """Returns the sheet's lines row by row."""
    found, printed = SheetLines(), []
    for quad in _joined(sheet):
        picture = cut_line(sheet.image, quad)
        reading = read_line(picture)
        across, down = sides(quad)
        if reading.confidence >= MIN_LINE_CONFIDENCE and down < 2.5 * across:
            printed.append(_Printed(quad, picture, reading))
        elif max(across, down) > 3 * min(across, down):
            found.has_illegible = True
    # The engine finds a stray letter or two in most pictures.
    if not any(sum(map(str.isalnum, each.reading.text)) > 2 for each in printed):
        return found

    usual = median(sides(each.quad)[1] for each in printed for _ in each.reading.text)
    usual_stroke = median(map(_stroke, printed))
    usual_pitch = median(_pitch(each) for each in printed for _ in each.reading.text)
    found.points_a_pixel = _BODY_SIZE * _OUTLINE_EMS / usual
    for each in printed:
        # Outlines are too rough to tell any but a much larger font from the usual one.
        taller = sides(each.quad)[1] / usual
        scale = (taller * _pitch(each) / usual_pitch) ** 0.5
        is_larger = taller > 1.15 and scale > 1.3 and len(each.reading.text) > 3
        size = _BODY_SIZE * (scale if is_larger else 1)
        is_bold = _stroke(each) > 1.3 * usual_stroke * size / _BODY_SIZE
        found.pictures.append(_small_copy(each))
        corners = sheet.level(each.quad) * found.points_a_pixel
        found.lines += _cells(each, corners, size, is_bold, found.pictures[-1].key)
    return found


def _joined(sheet: Sheet) -> list[Quad]:
    """Orders outlines row by row, and joins those that touch, so that no quantity is cut in two."""
    rows: list[list[tuple[Quad, Quad]]] = []
    levelled = [(quad, sheet.level(quad)) for quad in sheet.quads]
    for quad, level in sorted(levelled, key=lambda pair: pair[1][:, 1].mean()):
        lower = level[:, 1].mean() - rows[-1][0][1][:, 1].mean() if rows else np.inf
        if lower > 0.4 * sides(quad)[1]:
            rows.append([])
        rows[-1].append((quad, level))
    quads: list[Quad] = []
    for row in rows:
        right, last_height = -np.inf, 0.0
        for quad, level in sorted(row, key=lambda pair: pair[1][0, 0]):
            height = sides(quad)[1]
            touches = level[0, 0] - right < 0.1 * height and level[1, 0] > right
            if touches and 0.6 < last_height / height < 1.6:
                quads[-1] = np.array([quads[-1][0], quad[1], quad[2], quads[-1][3]])
            else:
                quads.append(quad)
            right, last_height = level[1, 0], height
    return quads


def _cells(
    printed: _Printed, corners: Quad, size: float, is_bold: bool, key: str
) -> Iterator[Line]:
    """Cuts a line at its wide gaps, and marks the unsure quantities in each part."""
    reading, width = printed.reading, printed.picture.shape[1]
    inked = [index for index, character in enumerate(reading.text) if character != " "]
    cuts = [b for a, b in pairwise(inked) if reading.places[b] - reading.places[a] > _CELL_GAP]
    style = Style.BOLD if is_bold else Style.PLAIN
    left, right = float(corners[[0, 3], 0].mean()), float(corners[1:3, 0].mean())
    for start, end in pairwise([0, *cuts, len(reading.text)]):
        cell = reading.part(start, end).stripped()
        from_x = max(cell.places[0] - LINE_HEIGHT / 2, 0) if start else 0
        to_x = min(cell.places[-1] + LINE_HEIGHT / 2, width) if end < len(reading.text) else width
        unsure = find_unsure(printed.picture, cell, round(from_x), round(to_x))
        edges = [0, *(edge for span in unsure for edge in span), len(cell.text)]
        runs = tuple(
            Run(cell.text[first:last], style | Style.UNSURE if index % 2 else style, asset=key)
            for index, (first, last) in enumerate(pairwise(edges))
            if first < last
        )
        yield Line(
            cell.text,
            left + (right - left) * from_x / width + 0.15 * size,
            left + (right - left) * to_x / width - 0.15 * size,
            float(corners[:, 1].mean()) + 0.3 * size,
            size,
            is_bold,
            runs=runs,
        )


def _pitch(printed: _Printed) -> float:
    """Returns the usual distance from one of the line's characters to the next."""
    steps = sorted(b - a for a, b in pairwise(printed.reading.places)) or [LINE_HEIGHT / 3]
    return fmean(steps[: len(steps) * 9 // 10 + 1]) * sides(printed.quad)[1] / LINE_HEIGHT


def _stroke(printed: _Printed) -> float:
    """Returns a measure of how thick the line's letters are, in the sheet's pixels."""
    grey = cv2.cvtColor(printed.picture, cv2.COLOR_RGB2GRAY)
    ink = cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)[1] != int(np.median(grey) > grey.mean())
    edges = np.count_nonzero(np.diff(ink, axis=0)) + np.count_nonzero(np.diff(ink, axis=1))
    return float(ink.sum() / max(int(edges), 1) * sides(printed.quad)[1])


def _small_copy(printed: _Printed) -> Picture:
    """Returns the line's picture in 2 to 4 kB, the more where a comma may decide a dose."""
    height, quality = (40, 45) if any(map(str.isnumeric, printed.reading.text)) else (32, 10)
    image = Image.fromarray(printed.picture).convert("L")
    image.thumbnail((100 * height, height))
    return Picture(encode(image, "WEBP", quality=quality))
