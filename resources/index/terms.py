"""Turns text into words, and words into the numbers that the index holds."""

import re
from collections.abc import Sequence

import numpy as np
import Stemmer
from numpy.typing import NDArray

from wolfmed.text import fold

Terms = NDArray[np.uint64]

WORD = re.compile(r"[^\W_]+")
PREFIX_LETTERS = 4
_HASHED_LETTERS = 32
_MULTIPLIERS = np.cumprod(np.full(_HASHED_LETTERS, 0x9E3779B97F4A7C15, dtype=np.uint64))
# Keeps a stem apart from a prefix, or from the other language's stem, with the same letters.
_KINDS = {"prefix": 0, "pl": 1, "en": 2}
# Endings that the stemmer knows only with their diacritics, or leaves on.
_ENDING = re.compile(r"(?<=\w{3})(?:ow|owi|owie|i?em|om)$", re.M)
# The vowel that inflection drops: żołądek, żołądka; palec, palca.
_FLEETING_E = re.compile(r"(?<=\w{3})i?e(?=[kc]$)", re.M)


def words_of(text: str) -> list[str]:
    return WORD.findall(fold(text))


def stems_of(words: Sequence[str], language: str) -> list[str]:
    """The stems of folded words. Text of no known language is taken for Polish."""
    # A stemmer has state and costs nothing to make, so threads do not share one.
    if language == "en":
        return list(Stemmer.Stemmer("english", 0).stemWords(words))
    stems = Stemmer.Stemmer("polish", 0).stemWords(words)
    return _FLEETING_E.sub("", _ENDING.sub("", "\n".join(stems))).split("\n") if stems else []


def stem_terms(words: Sequence[str], language: str) -> Terms:
    kind = _KINDS["en" if language == "en" else "pl"]
    return _hashed(stems_of(words, language), _HASHED_LETTERS) + np.uint64(kind)


def prefix_terms(words: Sequence[str]) -> Terms:
    return _hashed(words, PREFIX_LETTERS) + np.uint64(_KINDS["prefix"])


def _hashed(strings: Sequence[str], letters: int) -> Terms:
    codes = np.array(strings, dtype=f"U{letters}").view(np.uint32).reshape(-1, letters)
    return np.asarray(codes @ _MULTIPLIERS[:letters], np.uint64)
