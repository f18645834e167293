"""Cuts a text into the paragraphs, lists and tables that are translated one for one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from resources.citations.citation import Citation
from resources.index.ranges import select_passages
from resources.passages import Passage
from resources.registry import read_resource
from resources.schemes.base import Resource
from resources.text.sentences import sentence_spans
from tools.core.sources import no_text_error

_MAX_BLOCK_CHARS = 2000
_PARAGRAPH = re.compile(r"^[^\S\n]*\S.*(?:\n[^\S\n]*\S.*)*", re.M)


@dataclass(frozen=True)
class Block:
    text: str
    # The white space before it: only a line break inside a long table or list.
    gap: str
    # Where its page starts. None for the student's own words.
    citation: Citation | None


def blocks_of_text(text: str, citation: Citation | None = None) -> list[Block]:
    return [
        Block(piece, gap, citation)
        for paragraph in _PARAGRAPH.findall(text)
        for gap, piece in _pieces(paragraph)
    ]


def blocks_of_passages(passages: Sequence[Passage]) -> list[Block]:
    return [
        block
        for passage in passages
        for block in blocks_of_text(passage.text, Citation.of(passage, _opening(passage.text)))
    ]


def blocks_of_resources(resources: Sequence[Resource], *, pages: str, chapter: str) -> list[Block]:
    passages = select_passages(resources, pages=pages, chapter=chapter)
    if not passages:
        raise no_text_error()
    if chapter:
        return blocks_of_passages(passages)
    # Passages leave out some of the layout, so whole pages are read from the source itself.
    firsts = {(passage.uri, passage.page): passage for passage in reversed(passages)}
    return [
        block
        for resource in resources
        if resource.is_ready
        for page in read_resource(resource).pages
        if (first := firsts.get((resource.uri, page.number)))
        for block in blocks_of_text(page.text, Citation.of(first, _opening(first.text)))
    ]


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
