from tools.study.models.attempts import Attempt, AttemptItem
from tools.study.models.collections import Card, Deck, Origin, Question, QuestionReport, Test

__all__ = ["Attempt", "AttemptItem", "Card", "Deck", "Origin", "Question", "QuestionReport", "Test"]
