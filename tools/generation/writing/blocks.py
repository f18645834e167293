"""Cuts a text into the paragraphs, lists and tables that are translated one for one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from resources.blocks.model import Block as SourceBlock
from resources.blocks.model import Kind, Run, Runs, Style, stated_parts
from resources.blocks.structure import structure
from resources.blocks.writer import opening_of, write_blocks
from resources.citations.citation import Citation
from resources.index.ranges import select_passages
from resources.passages import Passage
from resources.registry import read_resource
from resources.schemes.base import Resource
from resources.text.sentences import sentence_spans
from resources.text.tables import write_table
from tools.core.sources import no_text_error

_MAX_BLOCK_CHARS = 2000
_PARAGRAPH = re.compile(r"^[^\S\n]*\S.*(?:\n[^\S\n]*\S.*)*", re.M)
_ADDRESS = re.compile(r"(?:https?://|mailto:|/)\S*")


@dataclass(frozen=True)
class Block:
    text: str
    # The white space before it: only a line break inside a long table or list.
    gap: str
    # Where its page starts. None for the student's own words.
    citation: Citation | None


def blocks_of_text(text: str) -> list[Block]:
    """Returns the paragraphs of what the student typed."""
    return [Block(piece, gap, None) for e in _PARAGRAPH.findall(text) for gap, piece in _pieces(e)]


def blocks_of_passages(passages: Sequence[Passage]) -> list[Block]:
    """Returns the passages' blocks, with a heading wherever their subject changes."""
    blocks: list[Block] = []
    for (_uri, heading), group in groupby(passages, lambda each: (each.uri, each.heading)):
        own = [block for passage in group for block in _of_source(passage.blocks, passage)]
        blocks += [Block(f"## {heading}", "\n\n", own[0].citation)] if heading and own else []
        blocks += own
    return blocks


def blocks_of_resources(resources: Sequence[Resource], *, pages: str, chapter: str) -> list[Block]:
    passages = select_passages(resources, pages=pages, chapter=chapter)
    if not passages:
        raise no_text_error()
    if chapter:
        return blocks_of_passages(passages)
    # Passages leave out the headings, so whole pages are read from the source itself.
    firsts = {(passage.uri, passage.page): passage for passage in reversed(passages)}
    return [
        block
        for resource in resources
        if resource.is_ready
        for page in structure(read_resource(resource).pages)
        if (first := firsts.get((resource.uri, page.number)))
        for block in _of_source(page.blocks, first)
    ]


def _of_source(blocks: Sequence[SourceBlock], first: Passage) -> Iterator[Block]:
    """Yields the blocks as Markdown, each citing the opening of the passage."""
    citation = Citation.of(first, _opening(first.text))
    shown = [_with_marks(block) for block in blocks if not block.is_hidden]
    for _together, group in groupby(shown, _together_key):
        same = list(group)
        text = _table(same) if same[0].cells else write_blocks(same)[0]
        yield from (Block(piece, gap, citation) for gap, piece in _pieces(text) if piece)


def _with_marks(block: SourceBlock) -> SourceBlock:
    """Returns the block with its bold words and its links written as Markdown."""
    if block.kind in (Kind.HEADING, Kind.CODE):
        return block
    cells = tuple(cell._replace(runs=_marked(cell.runs)) for cell in block.cells)
    return replace(block, runs=_marked(block.runs), answer=_marked(block.answer), cells=cells)


def _marked(runs: Runs) -> Runs:
    def marks(pair: tuple[Run, str]) -> tuple[bool, str]:
        link = pair[0].link
        return Style.BOLD in pair[0].style, link if _ADDRESS.fullmatch(link) else ""

    written = []
    for (is_bold, link), same in groupby(zip(runs, stated_parts(runs), strict=True), marks):
        text = "".join(part for _run, part in same)
        if words := text.strip():
            marked = f"**{words}**" if is_bold else words
            address = link.replace("(", "%28").replace(")", "%29")
            text = text.replace(words, f"[{marked}]({address})" if link else marked, 1)
        written.append(Run(text))
    return tuple(written)


def _together_key(block: SourceBlock) -> object:
    """Returns a key that the rows of one table share, as do the items of a list."""
    if block.cells:
        return "table", block.table
    return "list" if opening_of(block) else id(block)


def _table(rows: list[SourceBlock]) -> str:
    body = [row for row in rows if not row.is_header] or rows
    headers = [cell.header for cell in body[0].cells]
    return write_table([headers, *([cell.text for cell in row.cells] for row in body)])


def _opening(text: str) -> str:
    return text[slice(*sentence_spans(text)[0])]


def _pieces(paragraph: str) -> Iterator[tuple[str, str]]:
    gap, start, last_end = "\n\n", 0, 0
    for left, right in sentence_spans(paragraph):
        if right - start > _MAX_BLOCK_CHARS and last_end > start:
            yield gap, paragraph[start:last_end]
            gap, start = paragraph[last_end:left], left
        last_end = right
    yield gap, paragraph[start:last_end]
