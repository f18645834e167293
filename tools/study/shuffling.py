"""Shuffles options without changing what any of them means."""

import random
import re
from collections.abc import Sequence

_POINTS_AT_OTHERS = re.compile(
    r"powyższ|poniższ|wyżej|wymienion|pozostał|wszystkie|żadn[ae]\b|\bob(?:a|ie|ydw\w+)\b"
    r"|\b(?:above|below|all|none|both|neither)\b",
    re.I,
)
_NAMES_LETTERS = re.compile(
    r"\b[a-e]\)?(?:\s*[,+&]\s*(?:jak\s+i\s+|and\s+)?|\s+(?:i|oraz|jak\s+i|lub|ani|and|or|nor)\s+)"
    r"\(?[a-e]\b|\b(?:odpowied\w+|odp\.?|opcj\w+|answers?|options?)\s+\(?[a-e]\b",
    re.I,
)


def shuffled_order(options: Sequence[str], explanation: str, rng: random.Random) -> list[int]:
    """For each place, the index of the option that goes there."""
    order = list(range(len(options)))
    if any(_NAMES_LETTERS.search(text) for text in (*options, explanation)):
        return order
    # "All of the above" keeps its place, and the same options stay above it.
    fixed = next((i for i in order if _POINTS_AT_OTHERS.search(options[i])), len(order))
    return rng.sample(order[:fixed], fixed) + order[fixed:]
