"""Draws timed exams from the tests that a student can read."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tools.study import attempts
from tools.study.access import readable_tests
from tools.study.models import Attempt, Question, Test
from wolfmed.accounts.models import User


@dataclass(frozen=True)
class Rules:
    name: str
    questions: int
    minutes: int
    pass_percent: int


PRESETS = {"med14": Rules("MED.14", 40, 60, 50), "lek": Rules("LEK", 200, 240, 56)}


def readable_questions(user: User) -> QuerySet[Question]:
    return Question.objects.filter(test__in=readable_tests(user))


def start_exam(
    user: User, rules: Rules, *, tests: Sequence[Test] = (), categories: Sequence[str] = ()
) -> Attempt:
    """Starts an exam on the chosen tests and categories, or on everything if none is chosen.

    With too few questions the exam is shorter, and so is its time, in proportion.
    """
    pool = readable_questions(user)
    if tests or categories:
        pool = pool.filter(Q(test__in=tests) | Q(category__in=categories))
    ids = list(pool.values_list("pk", flat=True))
    drawn = random.sample(ids, min(len(ids), rules.questions))
    by_id = Question.objects.in_bulk(drawn)
    only_test = tests[0] if len(tests) == 1 and not categories else None
    title = rules.name or (only_test.title if only_test else _("Your own exam"))
    return attempts.start(
        user,
        [by_id[question_id] for question_id in drawn if question_id in by_id],
        test=only_test,
        title=title,
        mode=Attempt.Mode.EXAM,
        pass_percent=rules.pass_percent,
        deadline=timezone.now() + timedelta(minutes=rules.minutes * len(drawn) / rules.questions),
    )
