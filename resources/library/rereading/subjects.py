"""Tells whether the same words stand under another subject in a new reading of their page."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate, islice

from resources.blocks.model import Block, Kind, Page
from resources.blocks.structure import structure
from resources.blocks.writer import write_block

_MAX_COPIES = 20
_MAX_CHARS_ABOVE = 20_000
# Their subjects end in the words of the block that they belong to, which head nothing.
_REMARKS = (Kind.FOOTNOTE, Kind.ANNOTATION)


class Outline:
    """The words of one reading in their order, with the subject of each."""

    def __init__(self, pages: list[Page], tokens_of: Callable[[str], str]) -> None:
        self.tokens_of = tokens_of
        self._blocks = [b for page in structure(pages) for b in page.blocks if not b.is_hidden]
        parts = [tokens_of(write_block(block)) for block in self._blocks]
        self.tokens, self._ends = "".join(parts), list(accumulate(map(len, parts)))
        names = {name for b in self._blocks if b.kind not in _REMARKS for name in b.subject}
        self.names = set(filter(None, map(tokens_of, names)))

    def places_of(self, tokens: str) -> Iterator[int]:
        place = -1
        while (place := self.tokens.find(tokens, place + 1)) >= 0:
            yield place

    def block_at(self, place: int) -> Block:
        return self._blocks[bisect_right(self._ends, place)]

    def last_name_before(self, place: int, names: set[str]) -> str:
        above = self.tokens[max(place - _MAX_CHARS_ABOVE, 0) : place]
        found = (
            (above.rfind(name) + len(name), len(name), name) for name in names if name in above
        )
        return max(found, default=(0, 0, ""))[2]


def changed_subject(quote: str, old: Outline, new: Outline) -> tuple[str, ...]:
    """Returns the subject that the quote has moved to, or nothing if it has not moved.

    An earlier version may have known no headings, so its subjects prove nothing. What a reader went
    by was the last name above the quote, and the new reading tells which words are names.
    """
    tokens = new.tokens_of(quote)
    was, now = (list(islice(each.places_of(tokens), _MAX_COPIES)) for each in (old, new))
    if not was or not now:
        return ()
    # A name that is spelt differently now cannot be looked for.
    names = {name for name in new.names if name in old.tokens}
    # Of equal lines, each is taken for the one that has its place in the order.
    for old_place, new_place in zip(was, now, strict=False):
        subject = new.block_at(new_place).subject
        own = [name for name in map(new.tokens_of, subject) if name in new.names]
        if not own or own[-1] not in names or own[-1] in tokens:
            continue
        before = old.last_name_before(old_place, names)
        if before == new.last_name_before(new_place, names):
            continue
        was_elsewhere = before and before not in own
        if was_elsewhere or own[-1] not in old.tokens[:old_place]:
            return subject
    return ()
