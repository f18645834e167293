"""Finds the lines that stand side by side, from which columns and tables are made."""

from collections.abc import Iterator

from resources.extraction.pdf.shapes import Line

# The lines at one height, from left to right.
Band = list[Line]
Extent = tuple[float, float]

# In ems.
MIN_GUTTER = 0.4
_MAX_REGION_GAP = 5
_MIN_PROSE_LINES = 4


def bands_of(lines: list[Line]) -> list[Band]:
    bands: list[Band] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if bands and line.baseline - bands[-1][0].baseline < line.size and _joins(bands[-1], line):
            bands[-1].append(line)
            bands[-1].sort(key=lambda each: each.left)
        else:
            bands.append([line])
    return bands


def _joins(band: Band, line: Line) -> bool:
    if line.baseline - band[0].baseline >= band[0].size:
        return False
    slack = 0.15 * line.size
    return all(line.left > other.right - slack or line.right < other.left + slack for other in band)


def regions_of(bands: list[Band]) -> Iterator[list[Band]]:
    """Yields each run of bands that starts with lines side by side and keeps a gap between them."""
    region: list[Band] = []
    widest: Band = []
    for band in bands:
        if region:
            is_far = band[0].baseline - region[-1][0].baseline > _MAX_REGION_GAP * band[0].size
            if is_far or (len(band) == 1 and not fits(band[0], widest)):
                yield region
                region, widest = [], []
        if region or len(band) > 1:
            region.append(band)
            widest = band if len(band) >= len(widest) else widest
    if region:
        yield region


def fits(line: Line, band: Band) -> bool:
    """Tells whether the line stays within one of the band's columns."""
    return sum(line.left < other.right and other.left < line.right for other in band) < 2


def extent_of(lines: list[Line]) -> Extent:
    return min(line.left for line in lines), max(line.right for line in lines)


def split_at_gutters(lines: list[Line]) -> list[list[Line]]:
    """Returns the lines between each two strips that none of them crosses, left to right."""
    parts: list[list[Line]] = []
    edge = 0.0
    for line in sorted(lines, key=lambda line: line.left):
        if not parts or line.left - edge > MIN_GUTTER * line.size:
            parts.append([])
            edge = line.right
        parts[-1].append(line)
        edge = max(edge, line.right)
    return [sorted(part, key=lambda line: line.baseline) for part in parts]


def is_prose(column: list[Line]) -> bool:
    """Tells whether most lines fill the column and stop in mid-sentence, as cells do not."""
    if len(column) < _MIN_PROSE_LINES:
        return False
    left, right = extent_of(column)
    width = right - left
    full = sum(line.right - line.left > 0.75 * width and len(line.text) > 25 for line in column)
    return full > 0.65 * len(column) and sum(line.text[0].islower() for line in column) > full / 2
