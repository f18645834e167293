"""Writes each page's text from its blocks."""

from resources.extraction.markup import join_blocks
from resources.extraction.pdf.shapes import Page
from resources.extraction.result import OutlineEntry, PageText


def assemble(pages: list[Page], outline: list[OutlineEntry]) -> list[PageText]:
    return [PageText(join_blocks(b.text for b in p.blocks), p.number, p.label) for p in pages]
