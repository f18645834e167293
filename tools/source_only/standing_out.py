"""Tells when wording alone rules out most of a question's wrong answers."""

import re
from collections.abc import Iterable, Sequence

from tools.source_only.facts.definitions import Definition
from tools.source_only.language.families import family_of, stated_family
from tools.source_only.language.sorts import CONCRETE

_CLUES_OF_A_SHORT_STEM = 4
_SIDES = {"left", "right"}
_ONE_OF_A_PAIR = re.compile(r"h[iy]per|h[iy]po|tachy|brady", re.I)


def stands_out(key: Definition, wrong: Sequence[Definition], sort: str) -> bool:
    return (
        _by_an_echo(key, wrong)
        or _by_its_class(key, wrong)
        or (sort not in CONCRETE and _as_one_of_a_pair(key, wrong))
    )


def _by_an_echo(key: Definition, wrong: Sequence[Definition]) -> bool:
    # A stem that names both sides favours neither.
    telling = key.terms - _SIDES if key.clues >= _SIDES else key.terms
    echoes = filter(key.is_echoed, telling)
    return any(_are_few(echo in other.terms for other in wrong) for echo in echoes)


def _by_its_class(key: Definition, wrong: Sequence[Definition]) -> bool:
    if family := stated_family(key):
        return _are_few(family_of(other) == family for other in wrong)
    # Among things that are one of a kind, "a fistula" is the only class.
    if key.article in ("a ", "an "):
        return all(other.article == "the " for other in wrong)
    # What a vessel does shows whether it is an artery or a vein.
    family = family_of(key)
    return family in ("artery", "vein") and not any(
        family_of(other) == family or other.terms & key.terms for other in wrong
    )


def _as_one_of_a_pair(key: Definition, wrong: Sequence[Definition]) -> bool:
    """A few words describe one pair of opposites, and plainly not the next."""
    if key.is_entry or len(key.clues) > _CLUES_OF_A_SHORT_STEM:
        return False
    paired = [bool(_ONE_OF_A_PAIR.match(other.name)) for other in wrong]
    return bool(_ONE_OF_A_PAIR.match(key.name)) and any(paired) and _are_few(paired)


def _are_few(verdicts: Iterable[bool]) -> bool:
    return sum(1 if verdict else -1 for verdict in verdicts) < 0
