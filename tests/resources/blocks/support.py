from resources.blocks.model import Block, Kind, Page
from resources.blocks.runs import plain
from resources.blocks.structure import structure
from resources.extraction.markdown.lines import page_from_markdown


def blocks_of(*pages):
    """The structured blocks of Markdown texts or pages."""
    pages = [page_from_markdown(each) if isinstance(each, str) else each for each in pages]
    return [block for page in structure(pages) for block in page.blocks]


def subjects(*pages):
    return {block.text: " > ".join(block.subject) for block in blocks_of(*pages)}


def of_kind(kind, *pages):
    return [block for block in blocks_of(*pages) if block.kind == kind]


def line(text, kind=Kind.PARAGRAPH, **fields):
    return Block(kind, plain(text), **fields)


def page(number, *blocks, **fields):
    return Page(
        [line(each) if isinstance(each, str) else each for each in blocks], number, **fields
    )
