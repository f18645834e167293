"""Catches a quantity that the source holds, but gives for something else.

"Adults take 500 mg and children 250 mg" holds both doses. A claim's 500 mg is doubted when the
words around it are plainly those around the other dose. Where that is not plain, as in a claim in
another language, it passes.
"""

import re
from collections import defaultdict
from decimal import Decimal
from itertools import pairwise

from resources.text.language import detect_language
from resources.text.quantities import Measure, find_measures
from resources.text.words import FOLDED_STOP_WORDS, root_of, words_of

_BREAK = re.compile(
    r"[,;.](?=\s)|[\n()]|\s(?:i|oraz|lub|albo|natomiast|zaś|niż|wobec"
    r"|and|or|but|while|whereas|than|versus|vs)\b",
    re.I,
)
# "20 mg (moderate risk) or 40 mg (high risk)"
_ASIDE = re.compile(r"[^,;.()]*\([^()]*\)")
# The labels then stand in one list and the quantities in another.
_RESPECTIVELY = re.compile(r"\b(?:odpowiednio|kolejno|respectively)\b", re.I)
_PLAIN_SHARE = 0.5

Labels = dict[tuple[Decimal, ...], set[str]]


def misplaced_measures(claim: str, source: str) -> list[str]:
    """Returns the claim's measures that stand beside another one's words, as written."""
    claimed = find_measures(claim)
    if not claimed or _RESPECTIVELY.search(f"{claim}\n{source}"):
        return []
    language = detect_language(source)
    given: dict[str, Labels] = defaultdict(lambda: defaultdict(set))
    for measure, words in _with_clause_words(source, find_measures(source), language):
        given[measure.unit][measure.values] |= words
    return [
        measure.text
        for measure, words in _with_clause_words(claim, claimed, language)
        if _fits_another(measure, words, given[measure.unit])
    ]


def _fits_another(measure: Measure, words: set[str], labels: Labels) -> bool:
    own = labels.get(measure.values, set())
    for position, other in enumerate(labels.values()):
        only_own, only_other = own - other, other - own
        if only_own and only_other:
            own_share = len(words & only_own) / len(only_own)
            other_share = len(words & only_other) / len(only_other)
            # The first clause also holds what all of them share, such as the drug's name.
            outweighs = other_share > own_share if position else not own_share
            if other_share >= _PLAIN_SHARE and outweighs:
                return True
    return False


def _with_clause_words(
    text: str, measures: list[Measure], language: str
) -> list[tuple[Measure, set[str]]]:
    """Pairs each measure with the words of its clause, up to the next measure in its unit."""
    found: list[tuple[Measure, set[str]]] = []
    for unit in dict.fromkeys(measure.unit for measure in measures):
        alike = [measure for measure in measures if measure.unit == unit]
        gaps = [
            _split_between_clauses(text[_end(first) : second.start])
            for first, second in pairwise(alike)
        ]
        before = [text[: alike[0].start], *(opening for _closing, opening in gaps)]
        after = [*(closing for closing, _opening in gaps), text[_end(alike[-1]) :]]
        for measure, *around in zip(alike, before, after, strict=True):
            found.append((measure, _roots(" ".join(around), language)))
    return found


def _split_between_clauses(gap: str) -> tuple[str, str]:
    """Splits a gap into one clause's end and the next one's start, less what could be either."""
    aside = _ASIDE.match(gap)
    pieces = _BREAK.split(gap[aside.end() - 1 :] if aside else gap)
    return (aside[0] if aside else pieces[0], pieces[-1]) if len(pieces) > 1 else ("", "")


def _roots(text: str, language: str) -> set[str]:
    return {root_of(word, language) for word in words_of(text) if word not in FOLDED_STOP_WORDS}


def _end(measure: Measure) -> int:
    return measure.start + len(measure.text)
