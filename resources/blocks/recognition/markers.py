"""Turns lines that start with a typed marker into list items, and reads items' markers."""

from collections.abc import Sequence
from itertools import pairwise

from resources.blocks.model import Block, Kind, Style
from resources.blocks.runs import cut
from resources.text.lists import Marker, MarkerStyle, marker_of, markers_of

_OPENING_CHARS = 24
_LETTERS = {MarkerStyle.LETTER, MarkerStyle.UPPER_LETTER}


def take_markers(blocks: Sequence[Block]) -> None:
    """Moves a marker out of the text. A number that follows a bullet takes the bullet's place."""
    lines = [block for block in blocks if block.kind in (Kind.PARAGRAPH, Kind.ITEM)]
    # Items that have their markers are read too, since "i." is known by its sequence.
    texts = [f"{b.marker} " if len(b.marker) > 1 else b.text[:_OPENING_CHARS] for b in lines]
    for block, text, marker in zip(lines, texts, markers_of(texts), strict=True):
        if not marker or marker.end == len(text) or block.runs[0].style & Style.CODE:
            continue
        if marker.is_ordered or block.kind == Kind.PARAGRAPH:
            block.kind, block.marker = Kind.ITEM, marker.printed
            block.runs = cut(block.runs, marker.end)


def without_blank_lines(blocks: Sequence[Block]) -> list[Block]:
    """Drops empty paragraphs, but for one that parts a close-set ordered list from bullets."""

    def parts_lists(index: int) -> bool:
        around = [*blocks[max(index - 2, 0) : index], *blocks[index + 1 : index + 2]]
        if [each.kind for each in around] != [Kind.ITEM] * 3 or around[1].text.endswith(":"):
            return False
        is_level = len({each.level for each in around}) == 1
        return is_level and [len(each.marker) > 1 for each in around] == [True, True, False]

    return [
        block
        for index, block in enumerate(blocks)
        if block.runs or block.kind in (Kind.ROW, Kind.HEADING) or parts_lists(index)
    ]


def item_markers(blocks: Sequence[Block]) -> dict[int, Marker]:
    """Returns items' markers by index. "i." after "h." is a letter, unless "ii." follows."""
    markers: dict[int, Marker] = {}
    letters: dict[bool, Marker] = {}
    for index, block in enumerate(blocks):
        if block.kind == Kind.ITEM or (block.marker and block.kind == Kind.QUESTION):
            printed = block.marker
            typed = f"{printed}. " if printed[-1:].isalnum() and printed != "o" else f"{printed} "
            marker = marker_of(typed, letters.get(printed.isupper()))
            markers[index] = marker or Marker(printed, MarkerStyle.BULLET, 0, 0)
            if marker and marker.style in _LETTERS:
                letters[printed.isupper()] = marker
    ordered = [index for index, marker in markers.items() if marker.is_ordered]
    for index, following in pairwise(ordered):
        one, other = markers[index], markers[following]
        if one.printed.strip("().") in "iI" and other.printed.strip("().") in ("ii", "II"):
            markers[index] = other._replace(printed=one.printed, ordinal=1)
    return markers
