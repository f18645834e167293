"""Shuffles options without changing what any of them means."""

import random
import re
from collections.abc import Sequence

from wolfmed.text import fold

_POINTS_AT_OTHERS = re.compile(
    r"powyzsz|ponizsz|wyzej|wymienion|pozostal|poprzedni|wszystk|\bzad(?:en|n)|\bkazd\w+ z\b"
    r"|\bw/?w\b|\bob(?:a|ie|u|ydw\w+)\b|\bbrak (?:praw|popraw)"
    r"|\b(?:above|below|all|none|both|neither|either|these)\b"
)
# "Witamina C" matches too, which costs only the shuffle. An opening "A" is an English article.
_NAMES_LETTERS = re.compile(
    r"(?-i:\b[B-E]\b|(?<=[^.?!]\s)A\b|\bA(?:[.)]|\Z|\s+(?:jest|is)\b))|\b[a-d]\s*[-–/]\s*[b-e]\b|"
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
    fixed = next((i for i in order if _POINTS_AT_OTHERS.search(fold(options[i]))), len(order))
    return rng.sample(order[:fixed], fixed) + order[fixed:]
