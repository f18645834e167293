"""Reads the terms that Polish textbooks mark with a gloss: "kora ruchowa (ang. motor cortex)"."""

import re
from collections.abc import Iterator

from tools.source_only.facts.statements import Statement
from tools.source_only.language import polish
from tools.source_only.language.grammar import Terms, content_terms, is_name
from tools.source_only.language.wording import GLOSS, without_emphasis

# What may stand before a term in the nominative.
_OPENER = re.compile(
    r"(?:^|[,:;–] |\b(?:to|czyli|tzw\.|się|też|także|jest|są|oraz|i|jako|leży|daje|termin) )"
    r"(?P<name>(?:[\w-]+ ){0,2}[\w-]+)(?: \([^()]*\))?$"
)
_LOOK_BACK_CHARS = 120
_MAX_GLOSSED_WORDS = 4


def glossed_names(statement: Statement) -> Iterator[str]:
    for before in _before_glosses(statement):
        starts = range(len(before), max(-1, len(before) - _LOOK_BACK_CHARS), -1)
        match = next(filter(None, (_OPENER.match(before, start) for start in starts)), None)
        if match and is_name(match["name"], "pl") and polish.is_nominative(match["name"]):
            yield match["name"]
        elif name := _known_by_its_ending(before):
            yield name


def glossed_terms(statement: Statement) -> Iterator[Terms]:
    """Every phrase that a gloss could belong to, in whatever case it stands."""
    for before in _before_glosses(statement):
        words = re.sub(r" \([^()]*\)$", "", before).split()
        for count in range(1, _MAX_GLOSSED_WORDS + 1):
            yield content_terms(" ".join(words[-count:]), "pl")


def _before_glosses(statement: Statement) -> list[str]:
    if statement.language != "pl":
        return []
    text = without_emphasis(statement.quote)
    return [text[: gloss.start()] for gloss in GLOSS.finditer(text)]


def _known_by_its_ending(before: str) -> str:
    """Wherever it stands: "pęcherzyki synaptyczne" by its agreement, "aksonem" after "czyli"."""
    *_, first, last = ["", "", *before.split()]
    pair = f"{first} {last}"
    is_pair = is_name(pair, "pl") and polish.is_adjective(last)
    if is_pair and (
        polish.is_nominative(pair) or (polish.is_instrumental(pair) and "m" in last[-2:])
    ):
        return pair
    return last if first == "czyli" and is_name(last, "pl") and polish.is_instrumental(last) else ""
