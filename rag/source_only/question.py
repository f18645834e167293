"""Tells the thing that a question is about from what it asks about that thing."""

import re
from typing import NamedTuple

from resources.search.query import QueryWord, content_words
from resources.search.wording.clinical import is_aspect, is_filler
from resources.text.drugs import is_drug_name
from wolfmed.text import fold

_VERB = re.compile(r"\w{2,}(?:[aiy]c|uj[ea]|aj[ae]|[aei]my|[ae]sz)")
_BESIDE_SIE = re.compile(r"(?=\b(\w+[aeiy]) sie\b)|\b(?:jak|gdzie|kiedy|co|ile|czym) sie (\w+)")


class Question(NamedTuple):
    # "Paracetamolu" and "dzieci" in "jaka dawka paracetamolu u dzieci".
    things: list[QueryWord]
    # "Dawka".
    aspects: list[QueryWord]
    # Verbs and the like, which a source need not repeat.
    fillers: list[QueryWord]

    @property
    def drugs(self) -> list[QueryWord]:
        return [word for word in self.things if is_drug_name(word.text)]


def question_of(query: str) -> Question:
    question = Question([], [], [])
    folded = fold(query)
    reflexive = {before or after for before, after in _BESIDE_SIE.findall(folded)}
    for word in content_words(query, or_small_words=False):
        is_verb = _VERB.fullmatch(word.text) or word.text in reflexive
        if is_aspect(word.text):
            question.aspects.append(word)
        elif is_filler(word.text) or (is_verb and not is_drug_name(word.text.replace("c", "k"))):
            question.fillers.append(word)
        else:
            question.things.append(word)
    return question


def as_typed(words: list[QueryWord]) -> str:
    return " ".join(word.typed for word in words)
