"""Finds where a quote is drawn on a PDF page."""

from collections.abc import Iterator

from resources.extraction.matching import Box, find_quote, line_boxes
from resources.extraction.pdf.files import open_page


def locate(path: str, number: int, quote: str) -> Iterator[list[Box] | None]:
    page = open_page(path, number)
    text = page.get_textpage()
    width, height = page.get_size()
    found = find_quote(quote, text.get_text_range())
    boxes = (text.get_charbox(index, loose=True) for index in found)
    yield (
        line_boxes(
            Box(left / width, 1 - top / height, (right - left) / width, (top - bottom) / height)
            for left, bottom, right, top in boxes
            if right > left
        )
        if text.count_chars()
        else None
    )
