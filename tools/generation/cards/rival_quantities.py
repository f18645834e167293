"""Catches a card whose quantity is in the source, but belongs to something else there.

"Adults take 500 mg and children 250 mg" holds both doses, so the quote check passes either. Such a
card is put to a second reading as a question, with the passage's other doses as its wrong options.
"""

from collections.abc import Sequence

from resources.text.quantities import Measure, find_measures
from tools.generation import verification
from tools.items import DraftCard, DraftQuestion
from wolfmed.llm.client import ModelClient

_MAX_RIVALS = 7


def objections(model: ModelClient, cards: Sequence[DraftCard]) -> list[str]:
    """Returns why each card is rejected, or "". Cards with no rival quantity cost no request."""
    questions = [_as_question(card) for card in cards]
    doubtful = [question for question in questions if question]
    found = iter(verification.objections(model, doubtful) if doubtful else [])
    return [next(found) if question else "" for question in questions]


def _as_question(card: DraftCard) -> DraftQuestion | None:
    if card.passage is None:
        return None
    given = find_measures(card.passage.text)
    quoted_at = card.passage.text.find(card.quote)
    given.sort(key=lambda measure: abs(measure.start - quoted_at))
    rivals = [
        _with_measures_swapped(card.back, stated, other)
        for other in given
        for stated in find_measures(card.back)
        if stated.unit == other.unit and stated.values != other.values
    ]
    options = (card.back, *list(dict.fromkeys(rivals))[:_MAX_RIVALS])
    return DraftQuestion(card.front, options, 0, "", card.quote, card.passage) if rivals else None


def _with_measures_swapped(text: str, first: Measure, second: Measure) -> str:
    """Returns the text with each of the two measures in the other's place."""
    swaps = {(first.unit, first.values): second.text, (second.unit, second.values): first.text}
    for measure in reversed(find_measures(text)):
        replacement = swaps.get((measure.unit, measure.values), measure.text)
        text = text[: measure.start] + replacement + text[measure.start + len(measure.text) :]
    return text
