"""Turns words into the numbers that the index holds."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from resources.text.words import PREFIX_LETTERS, sounds_of, stems_of

Terms = NDArray[np.uint64]

_HASHED_LETTERS = 32
_HASHED_SOUNDS = 12
_MULTIPLIERS = np.cumprod(np.full(_HASHED_LETTERS, 0x9E3779B97F4A7C15, dtype=np.uint64))
# Keeps a stem apart from a prefix, or from the other language's stem, with the same letters.
_KINDS = {"prefix": 0, "pl": 1, "en": 2}


def stem_terms(words: Sequence[str], language: str) -> Terms:
    kind = _KINDS["en" if language == "en" else "pl"]
    return _hashed(stems_of(words, language), _HASHED_LETTERS) + np.uint64(kind)


def prefix_terms(words: Sequence[str]) -> Terms:
    return _hashed(words, PREFIX_LETTERS) + np.uint64(_KINDS["prefix"])


def sound_terms(words: Sequence[str]) -> NDArray[np.uint32]:
    """Returns one number for all spellings of each folded word. Other words may share it."""
    return _hashed(stems_of(sounds_of(words), "pl"), _HASHED_SOUNDS).astype(np.uint32)


def _hashed(strings: Sequence[str], letters: int) -> Terms:
    codes = np.array(strings, dtype=f"U{letters}").view(np.uint32).reshape(-1, letters)
    return np.asarray(codes @ _MULTIPLIERS[:letters], np.uint64)
