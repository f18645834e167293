"""Reads the terms that Polish textbooks mark with a gloss: "kora ruchowa (ang. motor cortex)"."""

import re
from collections.abc import Iterator

from tools.source_only import polish
from tools.source_only.grammar import is_name
from tools.source_only.statements import Statement
from tools.source_only.wording import GLOSS, without_emphasis

# What may stand before a term in the nominative.
_OPENER = re.compile(
    r"(?:^|[,:;–] |\b(?:to|czyli|tzw\.|się|też|także|jest|są|oraz|i|jako|leży|daje) )"
    r"(?P<name>(?:[\w-]+ ){0,2}[\w-]+)(?: \([^()]*\))?$"
)
_LOOK_BACK_CHARS = 120


def glossed_names(statement: Statement) -> Iterator[str]:
    if statement.language != "pl":
        return
    text = without_emphasis(statement.quote)
    for gloss in GLOSS.finditer(text):
        before = text[: gloss.start()]
        starts = range(len(before), max(-1, len(before) - _LOOK_BACK_CHARS), -1)
        match = next(filter(None, (_OPENER.match(before, start) for start in starts)), None)
        if match and is_name(match["name"], "pl") and polish.is_nominative(match["name"]):
            yield match["name"]
        elif name := _known_by_its_ending(before):
            yield name


def _known_by_its_ending(before: str) -> str:
    """Wherever it stands: "pęcherzyki synaptyczne" by its agreement, "aksonem" after "czyli"."""
    *_, first, last = ["", "", *before.split()]
    pair = f"{first} {last}"
    if is_name(pair, "pl") and polish.is_adjective(last) and polish.is_nominative(pair):
        return pair
    return last if first == "czyli" and is_name(last, "pl") and polish.is_instrumental(last) else ""
