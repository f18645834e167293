"""Turns a follow-up into a whole question, and a comparison into a question for each side."""

import re

from rag.source_only.question import as_typed, question_of
from resources.search.query import QueryWord
from resources.search.wording.clinical import OPPOSITE_BEGINNINGS, is_qualifier
from resources.text.requests import ASKS_COMPARISON, ASKS_DEFINITION
from resources.text.words import words_of
from wolfmed.text import fold

_MAX_FOLLOW_UP_WORDS = 7
_MAX_SIDES = 3
_MAX_THINGS_TO_EXCHANGE = 4
_GOES_ON = re.compile(r"\W*(?:a|i|oraz|and|(?:what|how) about|co z)\b")
_POINTS_BACK = {"jego", "jej", "ich", "tego", "nim", "niej", "its", "their"}
_AFTER_PREPOSITION = re.compile(r"\b(u|we?|po|przy|dla|podczas|in|for|after|during) (\w+)")
_VERSUS = re.compile(r" (?:vs\.?|versus) ", re.I)
_BETWEEN_SIDES = re.compile(rf"{_VERSUS.pattern}|,? (?:a|i|oraz|and) |, ")
_BETWEEN_COMPARED = re.compile(rf"{_BETWEEN_SIDES.pattern}| (?:od|z|ze|czy|from|with) ")


def is_follow_up(request: str) -> bool:
    """Tells whether the request means nothing without the question before it."""
    question, words = question_of(request), words_of(request)
    if not words or len(words) > _MAX_FOLLOW_UP_WORDS:
        return False
    things = [word for word in question.things if not is_qualifier(word.text)]
    if not things:
        points_back = _POINTS_BACK.intersection(words) or _beginnings_like(words[-1])
        return bool(question.aspects or question.things or points_back)
    is_whole = question.aspects or ASKS_DEFINITION.search(request)
    return bool(_GOES_ON.match(fold(request))) and not is_whole


def whole_questions(previous: str, request: str) -> list[str]:
    """Returns what the follow-up may mean. The last stands unless another is fully answered."""
    old, new = question_of(ASKS_COMPARISON.sub("", previous)), question_of(request)
    aspects = new.aspects or old.aspects

    def with_things(kept: list[QueryWord]) -> str:
        return as_typed(list(dict.fromkeys([*aspects, *kept, *new.things])))

    if opposite := _with_beginning(old.things, words_of(request)[-1]):
        return [f"{as_typed(aspects)} {opposite}".strip()]
    if new.drugs and old.drugs:
        return [with_things([word for word in old.things if word not in old.drugs])]
    prepositions = {found[0] for found in _AFTER_PREPOSITION.findall(fold(request))}
    if prepositions or all(is_qualifier(word.text) for word in new.things):
        replaced = {w for p, w in _AFTER_PREPOSITION.findall(fold(previous)) if p in prepositions}
        if any(is_qualifier(word.text) for word in new.things):
            replaced |= {word.text for word in old.things if is_qualifier(word.text)}
        return [with_things([word for word in old.things if word.text not in replaced])]
    exchanged = old.things if 1 < len(old.things) <= _MAX_THINGS_TO_EXCHANGE else []
    partly = [[word for word in old.things if word != gone] for gone in exchanged]
    return [with_things(kept) for kept in (*partly, [])]


def _with_beginning(things: list[QueryWord], beginning: str) -> str:
    """Returns "hipokaliemii" for "hiperkaliemii" and "hipo", or nothing if no word fits."""
    others = _beginnings_like(beginning)
    if not any(word.text.startswith(others) for word in things):
        return ""
    return re.sub(rf"\b(?:{'|'.join(others)})", beginning, as_typed(things), flags=re.I)


def _beginnings_like(beginning: str) -> tuple[str, ...]:
    return tuple(each for group in OPPOSITE_BEGINNINGS if beginning in group for each in group)


def asks_to_compare(query: str) -> bool:
    has_cue = ASKS_COMPARISON.search(query) or _VERSUS.search(query)
    return bool(has_cue) or len(question_of(query).drugs) > 1


def sides_of(query: str) -> list[list[str]]:
    """Returns the wordings of each side, the fullest first, or nothing if there is one side."""
    between = _BETWEEN_COMPARED if ASKS_COMPARISON.search(query) else _BETWEEN_SIDES
    query = _VERSUS.sub(" vs ", ASKS_COMPARISON.sub("", query))
    sides = [things for part in between.split(query) if (things := question_of(part).things)]
    if not 1 < len(sides) <= _MAX_SIDES:
        return []
    aspects = question_of(query).aspects
    # "Cholesterol LDL a HDL" and "nadczynność a niedoczynność tarczycy" say a shared word once.
    shared = [*sides[0][:-1], *sides[-1][1:]]
    wordings = ([[*shared, *side], side] if len(side) == 1 else [side] for side in sides)
    return [
        list(dict.fromkeys(as_typed([*aspects, *dict.fromkeys(things)]) for things in each))
        for each in wordings
    ]
