"""What the steps of reading a PDF hand to each other."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(slots=True)
class Line:
    """A printed line, or one cell's part of it. Measured in points from the page's top left."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    is_bold: bool = False
    # Its characters' indexes on the page.
    start: int = 0
    end: int = 0


class Block(NamedTuple):
    """A paragraph, a list item or a table row."""

    text: str
    size: float
    is_bold: bool
    line_count: int
    # As fractions of the page's height, from its top.
    top: float
    bottom: float


class Page(NamedTuple):
    number: int
    label: str
    is_scan: bool
    blocks: list[Block]
