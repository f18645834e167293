"""BM25 over a corpus, with two terms a word."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from resources.index.terms import prefix_terms, stem_terms
from resources.search.corpus import Corpus, Rows, Scores
from resources.search.query import QueryWord

K1 = 1.2
B = 0.75
NON_PROSE_WEIGHT = 0.3
LOOK_ALIKE_SHARE = 0.9
# In one short note every word seems common, and a single missing word would outweigh them all.
_UNSEEN_PASSAGES = 20


@dataclass(frozen=True)
class WordScores:
    # One a row.
    scores: Scores
    # One a word of the query: how rare it is on the corpus.
    weights: list[float]
    # The share of those weights that belongs to words which occur at all.
    share_found: float


def score_words(corpus: Corpus, words: Sequence[QueryWord], mask: NDArray[np.bool_]) -> WordScores:
    total = int(mask.sum())
    lengths = corpus.texts.lengths.astype(np.float32)
    damping = K1 * (1 - B + B * lengths / max(float(lengths[mask].mean()), 1))
    scores = np.zeros(len(mask), np.float32)
    weights, found = [], 0.0
    texts = [word.text for word in words]
    terms = zip(stem_terms(texts, "pl"), stem_terms(texts, "en"), prefix_terms(texts), strict=True)
    for polish, english, prefix in terms:
        stems = corpus.texts.counts(polish, english) * mask
        prefixes = corpus.texts.counts(prefix) * mask
        stem_weight, prefix_weight = _idf(stems, total), _idf(prefixes, total)
        weights.append(_idf(stems, total + _UNSEEN_PASSAGES))
        in_title = corpus.titles.counts(polish)[corpus.owners] * mask
        stems += in_title
        prefixes += in_title
        earned = stem_weight * stems * (K1 + 1) / (stems + damping)
        earned += prefix_weight * prefixes * (K1 + 1) / (prefixes + damping)
        if (exact := stems > 0).any():
            # However often it is repeated, a look-alike earns less than the word itself.
            earned[~exact] = earned[~exact].clip(max=LOOK_ALIKE_SHARE * earned[exact].min())
            found += weights[-1]
        scores += earned
    scores[~corpus.texts.is_prose] *= NON_PROSE_WEIGHT
    return WordScores(scores, weights, found / sum(weights))


def best_rows(scores: Scores, count: int) -> Rows:
    """Returns the rows that score above nothing, best first; of equals, the earlier."""
    rows = np.flatnonzero(scores > 0)
    if len(rows) > count:
        rows = rows[scores[rows] >= np.partition(scores[rows], -count)[-count]]
    return rows[np.argsort(-scores[rows], kind="stable")[:count]]


def _idf(counts: Scores, total: int) -> float:
    holding = np.count_nonzero(counts)
    return math.log(1 + (total - holding + 0.5) / (holding + 0.5))
