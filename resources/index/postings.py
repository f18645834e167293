"""Which passages of a document hold each term, and how often."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from resources.index.terms import Terms, prefix_terms, stem_terms
from resources.text.words import WORD
from wolfmed.text import fold

# Counting takes many times the memory of its result, so a long document is counted in batches.
_PASSAGES_A_BATCH = 2000


@dataclass(frozen=True)
class Postings:
    # One item a term, in rising order: the term, and how many passages hold it.
    terms: Terms
    sizes: NDArray[np.uint32]
    # One item for each passage of each term in turn.
    positions: NDArray[np.uint32]
    counts: NDArray[np.uint8]
    # One item a passage.
    lengths: NDArray[np.uint16]
    is_prose: NDArray[np.bool_]

    @classmethod
    def of(cls, texts: Iterable[str], is_prose: Sequence[bool], language: str) -> Self:
        remaining = iter(texts)
        batches = [
            _count_terms(list(islice(remaining, _PASSAGES_A_BATCH)), first, language)
            for first in range(0, len(is_prose) or 1, _PASSAGES_A_BATCH)
        ]
        terms, positions, counts, lengths = map(np.concatenate, zip(*batches, strict=True))
        del batches
        order = np.argsort(terms, kind="stable")
        terms = terms[order]
        starts = np.flatnonzero(np.concatenate([[len(terms) > 0], terms[1:] != terms[:-1]]))
        return cls(
            terms=terms[starts],
            sizes=np.diff(starts, append=len(terms)).astype(np.uint32),
            positions=positions[order],
            counts=counts[order],
            lengths=lengths,
            is_prose=np.array(is_prose, np.bool_),
        )

    def to_bytes(self) -> bytes:
        header = np.array([len(self.terms), len(self.positions), len(self.lengths)], "<u8")
        arrays = (getattr(self, name).astype(dtype) for name, dtype, _ in _LAYOUT)
        return b"".join(array.tobytes() for array in (header, *arrays))

    @classmethod
    def from_bytes(cls, data: bytes | memoryview) -> Self:
        header = np.frombuffer(data, "<u8", 3)
        sizes, offset, arrays = header.tolist(), header.nbytes, {}
        for name, dtype, size in _LAYOUT:
            arrays[name] = np.frombuffer(data, dtype, sizes[size], offset)
            offset += arrays[name].nbytes
        return cls(**arrays)


def _count_terms(texts: list[str], first: int, language: str) -> tuple[NDArray[Any], ...]:
    """Returns a term, a position and a count for each term of each text, and the texts' lengths."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    stream: list[int] = []
    lengths = []
    for text in texts:
        found = WORD.findall(text.lower())
        stream += map(numbers.__getitem__, found)
        lengths.append(len(found))
    # Each distinct word is folded and stemmed once.
    words = fold("\n".join(numbers)).split("\n") if numbers else []
    both = np.concatenate([stem_terms(words, language), prefix_terms(words)])
    terms, term_numbers = np.unique(both, return_inverse=True)
    owners = np.repeat(np.arange(first, first + len(texts)), lengths)
    pairs = term_numbers.reshape(2, -1)[:, np.array(stream, np.intp)] << 32 | owners
    pairs, counts = np.unique(pairs, return_counts=True)
    return (
        terms[pairs >> 32],
        pairs.astype(np.uint32),
        counts.clip(max=255).astype(np.uint8),
        np.array(lengths).clip(max=65_535).astype(np.uint16),
    )


# Each array's type, and which number of the header is its length. Widest first keeps them aligned.
_LAYOUT = (
    ("terms", "<u8", 0),
    ("sizes", "<u4", 0),
    ("positions", "<u4", 1),
    ("lengths", "<u2", 2),
    ("counts", "u1", 1),
    ("is_prose", "?", 2),
)
