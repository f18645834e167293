"""What the steps of reading a PDF hand to each other."""

from typing import NamedTuple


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
