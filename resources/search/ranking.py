"""BM25 over a corpus, with two terms a word."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from resources.index.terms import prefix_terms, stem_terms
from resources.search.corpus import Corpus, Rows, Scores
from resources.search.query import QueryWord
from resources.text.words import words_of

K1 = 1.2
B = 0.75
NON_PROSE_WEIGHT = 0.3
LOOK_ALIKE_SHARE = 0.9
OTHER_NAME_SHARE = 0.7
# For a word of the subject or title, in multiples of what one plain mention of its stem earns.
SUBJECT_BONUS = 1.5
MAX_SUBJECT_WORDS = 3
DIGEST_WEIGHT = 0.5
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


class Occurrences(NamedTuple):
    """One item a row."""

    counts: Scores
    in_subject: NDArray[np.bool_]


def occurrences_of(corpus: Corpus, name: str) -> Occurrences:
    """Counts a name in each row and its title. A name of several words needs them all."""
    found = []
    for polish, english, _prefix in _terms_of(name):
        in_subject = np.zeros(len(corpus.owners), np.bool_)
        counts = corpus.texts.counts(polish, english, subjects=in_subject)
        if (titles := corpus.titles.counts(polish)).any():
            in_title = titles[corpus.owners]
            counts += in_title
            in_subject |= in_title > 0
        found.append(Occurrences(counts, in_subject))
    return reduce(lambda one, other: Occurrences(*map(np.minimum, one, other)), found)


def score_words(
    corpus: Corpus,
    words: Sequence[QueryWord],
    mask: NDArray[np.bool_],
    look_up: Callable[[str], Occurrences],
) -> WordScores:
    total = int(mask.sum())
    lengths = corpus.texts.lengths.astype(np.float32)
    damping = K1 * (1 - B + B * lengths / max(float(lengths[mask].mean()), 1))
    scores = np.zeros(len(mask), np.float32)
    weights, found = [], 0.0
    # A few words name a subject. In a long question, the other words tell where the answer is.
    bonus = SUBJECT_BONUS if len(words) <= MAX_SUBJECT_WORDS else 0
    for word in words:
        stems, in_subject = look_up(word.text)
        prefixes = np.maximum(stems, corpus.texts.counts(_terms_of(word.text)[0][2]))
        for other in map(look_up, word.other_names):
            counts = OTHER_NAME_SHARE * other.counts
            stems, prefixes = np.maximum(stems, counts), np.maximum(prefixes, counts)
            in_subject = in_subject | other.in_subject
        stems, prefixes = stems * mask, prefixes * mask
        stem_weight, prefix_weight = _idf(stems, total), _idf(prefixes, total)
        weights.append(_idf(stems, total + _UNSEEN_PASSAGES))
        # A long passage is no less about its subject.
        own = np.where(in_subject, damping.clip(max=K1), damping) if bonus else damping
        earned = stem_weight * stems * (K1 + 1) / (stems + own)
        earned += prefix_weight * prefixes * (K1 + 1) / (prefixes + own)
        if (exact := stems > 0).any():
            # However often it is repeated, a look-alike earns less than the word itself.
            earned[~exact] = earned[~exact].clip(max=LOOK_ALIKE_SHARE * earned[exact].min())
            found += weights[-1]
        if bonus:
            earned[in_subject & mask] += bonus * stem_weight
        scores += earned
    scores[~corpus.texts.is_prose] *= NON_PROSE_WEIGHT
    return WordScores(scores, weights, found / sum(weights))


def behind_sources(corpus: Corpus, scores: Scores) -> Scores:
    """Returns the scores with those of saved summaries scaled to stay below the best other one."""
    is_digest = corpus.texts.is_digest
    if not is_digest.any() or not (digest := scores[is_digest].max()):
        return scores
    source = scores[~is_digest].max(initial=0) or digest
    return np.where(is_digest, scores * DIGEST_WEIGHT * min(1, source / digest), scores)


@lru_cache(maxsize=10_000)
def _terms_of(name: str) -> list[tuple[np.uint64, np.uint64, np.uint64]]:
    words = words_of(name) or [name]
    terms = (stem_terms(words, "pl"), stem_terms(words, "en"), prefix_terms(words))
    return list(zip(*terms, strict=True))


def best_rows(scores: Scores, count: int) -> Rows:
    """Returns the rows that score above nothing, best first; of equals, the earlier."""
    rows = np.flatnonzero(scores > 0)
    if len(rows) > count:
        rows = rows[scores[rows] >= np.partition(scores[rows], -count)[-count]]
    return rows[np.argsort(-scores[rows], kind="stable")[:count]]


def _idf(counts: Scores, total: int) -> float:
    holding = np.count_nonzero(counts)
    return math.log(1 + (total - holding + 0.5) / (holding + 0.5))
