"""Tells whether a stem repeats a word of its answer, whole or in pieces."""

import re
from itertools import pairwise

from tools.source_only.language.grammar import Terms

_ROOT_LETTERS = 5
_SHORT_ROOT_LETTERS = 4
# "Between the ventricles" spells out "interventricular".
_PLACE_PREFIX = re.compile(r"^(?:inter|intra|miedzy|wewnatrz|srod)(?=\w{4})")
_WORDS_FOR_A_PLACE = {"area", "region", "zone", "obszar", "okolik", "stref"}
# Polish joins two roots with an "o": "krwiomocz", "tyłomózgowie".
_FIRST_ROOT = re.compile(r"\w{3,4}?(?=i?o\w{2})")


def is_echoed(term: str, stem: str, clues: Terms) -> bool:
    """`clues` are the terms of `stem`."""
    if term in _WORDS_FOR_A_PLACE and clues & _WORDS_FOR_A_PLACE:
        return True
    root = _PLACE_PREFIX.sub("", term)
    if any(clue[:_ROOT_LETTERS] in (term[:_ROOT_LETTERS], root[:_ROOT_LETTERS]) for clue in clues):
        return True
    if root != term and any(root[:_ROOT_LETTERS] in clue for clue in clues):
        return True
    # "Nadnercza" is spelt out by "nad nerkami".
    pairs = ("".join(pair) for pair in pairwise(stem.lower().split()))
    return len(term) > _ROOT_LETTERS and any(e.startswith(term[: _ROOT_LETTERS + 1]) for e in pairs)


def opens_with_a_clue(term: str, clues: Terms, language: str) -> bool:
    """For the roots that are too short to compare: "oval" in "ovalis"."""
    if language == "en":
        return term[:_SHORT_ROOT_LETTERS] in clues
    first = _FIRST_ROOT.match(term)
    return bool(first and first[0] in clues)
