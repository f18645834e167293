import re
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from django import template

from tools.study.models import Attempt, AttemptItem, Test
from tools.study.models.collections import Asked
from wolfmed.accounts.models import User

register = template.Library()

_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Option:
    index: int
    letter: str
    text: str
    is_key: bool
    is_chosen: bool


@register.filter
def options(asked: Asked) -> list[Option]:
    chosen = asked.chosen if isinstance(asked, AttemptItem) else []
    return [
        Option(index, ascii_uppercase[index], text, index in asked.correct, index in chosen)
        for index, text in enumerate(asked.options)
    ]


@register.filter
def explains(item: Any) -> bool:
    """False if its explanation is only its quote, or that with some words left out."""
    explanation, quote = getattr(item, "explanation", ""), getattr(item.citation, "quote", "")
    quoted = iter(_WORD.findall(quote.lower()))
    return not all(word in quoted for word in _WORD.findall(explanation.lower()))


@register.filter
def unsourced(items: Any) -> bool:
    return any(item.source is None for item in items)


@register.simple_tag(takes_context=True)
def quiz_items(context: template.Context, test: Test) -> list[Asked]:
    """The student's answers so far or, before the first, the questions."""
    request = context["request"]
    # One query for all the quizzes of a page.
    if not hasattr(request, "quiz_answers"):
        request.quiz_answers = _quiz_answers(request.user, context.get("quizzes") or [test])
    if test.pk not in request.quiz_answers:
        request.quiz_answers |= _quiz_answers(request.user, [test])
    return request.quiz_answers[test.pk] or list(test.questions.all())


def _quiz_answers(user: User, tests: list[Test]) -> dict[Any, list[AttemptItem]]:
    answers: dict[Any, list[AttemptItem]] = {test.pk: [] for test in tests}
    items = AttemptItem.objects.select_related("attempt").filter(
        attempt__owner=user, attempt__test__in=tests, attempt__mode=Attempt.Mode.QUIZ
    )
    for item in items:
        answers[item.attempt.test_id].append(item)
    return answers
