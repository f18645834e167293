"""Search by meaning: the vectors of a corpus, and how their scores join those of the words."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from django.db.models import Count, Max
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from resources.index.embedding import is_same_model, record_probe, request_embedding, stored_probe
from resources.models import PassageVector
from resources.search.cache import cache
from resources.search.corpus import Corpus, Rows, Scores
from resources.search.ranking import WordScores
from wolfmed.db.connections import lend_connection
from wolfmed.llm.embeddings import Vectors, get_embedder
from wolfmed.llm.errors import ModelError

MEANING_WEIGHT = 1.0
# In standard deviations: a passage with none of the words must stand out this much to be a hit.
_STANDS_OUT = 0.9
# Bounds the copy that turning bytes into floats makes.
_ROWS_AT_ONCE = 1024


@dataclass(frozen=True)
class CorpusVectors:
    rows: Rows
    matrix: NDArray[np.int8]
    lengths: Scores
    # The count and newest id of the stored vectors, which tell when to load these again.
    stored: dict[str, int]
    # What the model that made them gave for the probe text.
    probe: Vectors | None

    def similarities(self, query: Vectors) -> Scores:
        starts = range(0, len(self.rows), _ROWS_AT_ONCE)
        products = [
            self.matrix[at : at + _ROWS_AT_ONCE].astype(np.float32) @ query for at in starts
        ]
        return np.concatenate(products) / self.lengths


def fuse_with_similarity(
    corpus: Corpus,
    query: str,
    words: WordScores,
    mask: NDArray[np.bool_],
    log: Callable[[str], None],
) -> Scores:
    """Returns the words' scores fused with similarity in meaning, where that can be had."""
    if (embedder := get_embedder()) is None:
        return words.scores
    vectors = _vectors(corpus, embedder.name)
    if len(vectors.rows) < corpus.texts.is_prose.sum():
        request_embedding()
        log(_("Some sources are still being prepared for search by meaning."))
    inside = mask[vectors.rows]
    if not inside.any():
        return words.scores
    lend_connection()
    try:
        asked, probe = embedder.embed_query(query)
    except ModelError as error:
        log(_("Search by meaning failed, so words alone were used. %(cause)s") % {"cause": error})
        return words.scores
    if not is_same_model(vectors.probe, probe):
        record_probe(embedder.name, probe)
        # Another process may have noticed first, and embedded everything again by now.
        vectors = _vectors(corpus, embedder.name, reload=True)
        if not (inside := mask[vectors.rows]).any() or len(asked) != vectors.matrix.shape[1]:
            request_embedding()
            log(_("The embedding model has changed under its old name, so words alone were used."))
            return words.scores
    # A passage that waits for its vector counts as average.
    meaning = np.zeros_like(words.scores)
    meaning[vectors.rows[inside]] = _standardised(vectors.similarities(asked)[inside])
    # A question in another language matches a stray word or two, which must not decide.
    fused = MEANING_WEIGHT * meaning
    fused[mask] += words.share_found * _standardised(words.scores[mask])
    is_hit = (words.scores > 0) | (meaning > _STANDS_OUT)
    return np.where(is_hit, fused - fused.min() + 1, 0)


def _standardised(scores: Scores) -> Scores:
    return np.asarray((scores - scores.mean()) / max(float(scores.std()), 1e-6), np.float32)


def _vectors(corpus: Corpus, model: str, *, reload: bool = False) -> CorpusVectors:
    key = "vectors", corpus.stamp, model
    prose = np.flatnonzero(corpus.texts.is_prose)
    cached: CorpusVectors | None = None if reload else cache.get(key)
    if cached and len(cached.rows) == len(prose):
        return cached
    documents = [entry.document_id for entry in corpus.entries]
    stored = PassageVector.objects.filter(document__in=documents, model=model)
    state = stored.aggregate(count=Count("pk"), newest=Max("pk"))
    if cached and cached.stored == state:
        return cached
    probe = stored_probe(model)
    row_of = dict(zip(corpus.passage_ids(prose), prose.tolist(), strict=True))
    found = {
        row_of[pk]: data for pk, data in stored.values_list("passage_id", "vector") if pk in row_of
    }
    width = max(map(len, found.values()), default=1)
    found = {row: data for row, data in found.items() if len(data) == width}
    matrix = np.frombuffer(b"".join(found.values()), np.int8).reshape(-1, width)
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix, dtype=np.float32))
    vectors = CorpusVectors(np.array(list(found), np.intp), matrix, lengths, state, probe)
    cache.put(key, vectors, matrix.nbytes + lengths.nbytes + vectors.rows.nbytes)
    return vectors
