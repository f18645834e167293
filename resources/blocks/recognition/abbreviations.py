"""Reads lists of abbreviations as pairs."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from resources.blocks.model import Block, Kind
from resources.blocks.runs import cut

_TITLE = re.compile(
    r"[\d. ]*(?:(?:wykaz|spis|lista|list of|u[żz]yte) )?(?:skr[óo]t(?:y|[óo]w)|abbreviations)\b",
    re.I,
)
_ENTRY = r"([^\s,;:]{1,12}(?: [^\s,;:–—=-]{1,4})?)(?: [–—=-] |: )(?=\S)"
_FIRST_ENTRY = re.compile(_ENTRY)
_NEXT_ENTRY = re.compile(rf"[,;] (?={_ENTRY})")
_MAX_LINE_CHARS = 1500
_MAX_MEANING_CHARS = 150
# Without a title, fewer such lines are ordinary notes.
_MIN_UNTITLED = 4


def split_abbreviations(block: Block) -> Iterator[Block]:
    """Yields the block or, for "Skróty: A – a, B – b", its title and a line for each entry."""
    text = block.text if block.kind == Kind.PARAGRAPH else ""
    title = _TITLE.match(text) if len(text) <= _MAX_LINE_CHARS else None
    if not title or not text.startswith(": ", title.end()):
        yield block
        return
    start = title.end() + 2
    gaps = [(start - 1, start), *(gap.span() for gap in _NEXT_ENTRY.finditer(text, start))]
    ends = [gap[0] for gap in gaps] + [len(text)]
    for left, right in zip([0, *(gap[1] for gap in gaps)], ends, strict=True):
        part = block.copy()
        part.runs = cut(block.runs, left, right)
        if left:
            part.kind = Kind.ITEM
        yield part


def find_abbreviations(blocks: Sequence[Block]) -> None:
    """Makes pairs of the entries under such a title, and of a long run of them without one."""
    entries = ((block, _entry(block)) for block in blocks)
    for is_entry, group in groupby(entries, lambda pair: pair[1] is not None):
        run = [(block, entry) for block, entry in group if entry] if is_entry else []
        is_list = sum(_spells_out(entry) for _block, entry in run) >= _MIN_UNTITLED
        for block, entry in run:
            if (is_list and _spells_out(entry)) or any(map(_TITLE.match, block.subject[-2:])):
                block.kind, block.answer = Kind.PAIR, cut(block.runs, entry.end())
                block.runs = cut(block.runs, 0, entry.end(1))


def _entry(block: Block) -> re.Match[str] | None:
    is_line = block.kind in (Kind.PARAGRAPH, Kind.ITEM) and not block.is_apparatus
    text = block.text if is_line else ""
    return _FIRST_ENTRY.match(text) if len(text) <= _MAX_MEANING_CHARS else None


def _spells_out(entry: re.Match[str]) -> bool:
    term, meaning = entry[1], entry.string[entry.end() :]
    is_short_form = sum(map(str.isupper, term)) >= 2 or term.endswith(".")
    return is_short_form and len(term) <= 8 and not any(map(str.isdigit, meaning))
