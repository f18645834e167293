"""The documents of one scope, joined so that a term is looked up once and not once a document."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from resources.index.current import current_documents
from resources.index.documents import PASSAGE_FIELDS
from resources.index.postings import IN_SUBJECT, Postings
from resources.models import Document, StoredPassage
from resources.passages import Passage
from resources.schemes.base import Resource
from resources.search.cache import cache
from resources.search.wording.lexicon import Lexicon

Scores = NDArray[np.float32]
Rows = NDArray[np.intp]

# Python's own objects for each document, roughly.
_BYTES_A_DOCUMENT = 1500


class CorpusChanged(Exception):
    """A document was indexed anew or dropped after its corpus was loaded."""


class JoinedPostings:
    """Several documents' postings, their passages numbered through as rows."""

    def __init__(self, parts: Sequence[Postings]) -> None:
        self.firsts = np.cumsum([0, *(len(part.lengths) for part in parts)])
        self.lengths = np.concatenate([part.lengths for part in parts])
        self.is_prose = np.concatenate([part.is_prose for part in parts])
        self.is_digest = np.concatenate([part.is_digest for part in parts])
        terms = np.concatenate([part.terms for part in parts])
        sizes = np.concatenate([part.sizes for part in parts])
        order = np.argsort(terms)
        self._terms = terms[order]
        self._sizes = sizes[order]
        self._starts = (np.cumsum(sizes, dtype=np.uint32) - sizes)[order]
        row_type = np.min_scalar_type(len(self.lengths))
        self._rows = np.concatenate(
            [
                part.positions.astype(row_type) + first
                for part, first in zip(parts, self.firsts.tolist(), strict=False)
            ]
        )
        self._counts = np.concatenate([part.counts for part in parts])

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in vars(self).values())

    def counts(self, *terms: np.uint64, subjects: NDArray[np.bool_] | None = None) -> Scores:
        """Counts how often each row holds any of the terms, and marks those rows' `subjects`."""
        counts = np.zeros(len(self.lengths), np.float32)
        for term in terms:
            runs = slice(self._terms.searchsorted(term), self._terms.searchsorted(term, "right"))
            if runs.start == runs.stop:
                continue
            starts, sizes = self._starts[runs], self._sizes[runs].astype(np.intp)
            items = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
            rows, found = self._rows[items], self._counts[items]
            counts[rows] += found & (IN_SUBJECT - 1)
            if subjects is not None:
                subjects[rows[found >= IN_SUBJECT]] = True
        return counts


@dataclass(frozen=True)
class CorpusEntry:
    resource: Resource
    document_id: int
    language: str
    first_passage_id: int


class Corpus:
    def __init__(self, documents: Sequence[tuple[Resource, Document]]) -> None:
        self.entries = [
            CorpusEntry(resource, document.pk, document.language, document.first_passage_id)
            for resource, document in documents
        ]
        # Names these very passages, for what is cached beside the corpus.
        ids = np.array([entry.first_passage_id for entry in self.entries])
        self.stamp = blake2b(ids.tobytes(), digest_size=16).digest()
        parts = [Postings.from_bytes(each.postings) for _, each in documents]
        self.texts = JoinedPostings(parts)
        # One row a document. Titles are not stored, so that a rename needs no indexing.
        titles = [resource.title for resource, _ in documents]
        parts.append(Postings.of(titles, [True] * len(titles), "pl"))
        self.titles = JoinedPostings(parts[-1:])
        self.lexicon = Lexicon(
            b"".join(part.words.data for part in parts),
            np.concatenate([part.sounds for part in parts]),
            b"".join(part.abbreviations.tobytes() for part in parts).decode(),
        )
        # For each row of the texts, its document.
        self.owners = np.repeat(np.arange(len(documents)), np.diff(self.texts.firsts))

    @property
    def nbytes(self) -> int:
        arrays = self.texts.nbytes + self.titles.nbytes + self.owners.nbytes + self.lexicon.nbytes
        return arrays + len(self.entries) * _BYTES_A_DOCUMENT

    def mask(self, allowed: dict[str, set[int]]) -> NDArray[np.bool_]:
        """Marks the rows that `resources.index.ranges.allowed_positions` leaves."""
        mask = np.ones(len(self.owners), np.bool_)
        for number, entry in enumerate(self.entries):
            if (positions := allowed.get(entry.resource.uri)) is not None:
                first, end = self.texts.firsts[number : number + 2]
                mask[first:end] = np.isin(np.arange(end - first), list(positions))
        return mask

    def passage_ids(self, rows: Rows) -> list[int]:
        owners = self.owners[rows]
        pairs = zip(owners.tolist(), (rows - self.texts.firsts[owners]).tolist(), strict=True)
        return [self.entries[owner].first_passage_id + position for owner, position in pairs]

    def passages(self, rows: Rows) -> list[Passage]:
        entries = [self.entries[owner] for owner in self.owners[rows]]
        ids = self.passage_ids(rows)
        stored = StoredPassage.objects.filter(pk__in=ids).values_list("pk", *PASSAGE_FIELDS)
        fields = {row[0]: row[1:] for row in stored}
        if len(fields) < len(ids):
            raise CorpusChanged
        return [
            Passage(
                each.resource.uri,
                each.resource.title,
                each.resource.version,
                each.language,
                *fields[pk],
            )
            for each, pk in zip(entries, ids, strict=True)
        ]


def corpus_of(resources: Sequence[Resource], *, reload: bool = False) -> Corpus | None:
    """Returns the corpus of these ready resources, or None if none of them exists any more."""
    names = "\0".join([f"{each.uri}\0{each.version}\0{each.title}" for each in resources])
    key = "words", blake2b(names.encode(), digest_size=16).digest()
    corpus: Corpus | None = None if reload else cache.get(key)
    if corpus is None and (documents := current_documents(resources, "postings")):
        corpus = Corpus(documents)
        cache.put(key, corpus, corpus.nbytes)
    return corpus
