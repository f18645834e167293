"""Importing a bank, and answering and grading beside a long review log.

python -m tests.benchmarks.studying
"""

# ruff: noqa: I001

from tests.benchmarks.harness import make_student, p95, seconds

import json
import random
import statistics
import sys
from datetime import timedelta

from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.support.banks import bring_in, numbered
from tools.study.attempts import start_practice
from tools.study.exams import PRESETS, start_exam
from tools.study.models import Grade, Review, ReviewItem

QUESTIONS, IMPORT_SECONDS = 5000, 5
CARDS, REVIEWS_A_CARD, REQUEST_MS = 5000, 10, 50
REQUESTS = 150


def import_bank(student):
    bank = json.dumps(numbered(QUESTIONS))
    first, again = (seconds(bring_in, student, bank) for _ in range(2))
    assert student.tests.get().questions.count() == QUESTIONS
    print(f"{QUESTIONS} questions on {connection.vendor}: {first:.2f} s, again {again:.2f} s")
    return max(first, again) < IMPORT_SECONDS


def fill_log(student):
    """A year of reviews, with about a tenth of the cards due."""
    chance, now = random.Random(1), timezone.now()
    table = "\n".join(f"Przód {n};Tył {n}" for n in range(CARDS))
    items = ReviewItem.objects.bulk_create(
        ReviewItem(
            owner=student,
            card=card,
            turn=REVIEWS_A_CARD,
            due=now + timedelta(days=chance.uniform(-5, 45)),
            reviewed_at=now - timedelta(days=10),
            state=2,
            step=None,
            stability=20,
            difficulty=5,
        )
        for card in bring_in(student, table, "karty.csv").collection.cards.all()
    )
    Review.objects.bulk_create(
        (
            Review(
                owner=student,
                item=item,
                subject_id=item.card_id,
                front=item.card.front,
                grade=Grade.GOOD,
                reviewed_at=now - timedelta(days=chance.uniform(0, 365)),
                next_due=item.due,
                turn=turn,
                before={},
            )
            for item in items
            for turn in range(REVIEWS_A_CARD)
        ),
        batch_size=1000,
    )
    print(f"{student.reviews.count()} reviews stored")
    return sorted(items, key=lambda item: item.due)


def report(name, client, requests):
    def post(url, data):
        assert client.post(url, data).status_code in (200, 204)

    _warm_up, *times = [1000 * seconds(post, *request) for request in requests[: REQUESTS + 1]]
    print(f"  {name:<28} median {statistics.median(times):5.1f} ms   p95 {p95(times):5.1f} ms")
    return p95(times) < REQUEST_MS


def wrong_answers(attempt):
    """The slower kind, as in practice each also enters the review queue."""
    return [
        (reverse("study:answer", args=[attempt.pk, i.position]), {"option": i.options.index("zła")})
        for i in attempt.items.all()
    ]


def main():
    student, _room = make_student()
    met = [import_bank(student)]
    items = fill_log(student)
    client = Client(headers={"host": "localhost", "hx-request": "true"})
    client.force_login(student)

    practice, exam = (
        start_practice(student, student.tests.get()),
        start_exam(student, PRESETS["lek"]),
    )
    grade = {"grade": Grade.GOOD, "turn": REVIEWS_A_CARD}
    grades = [(reverse("study:review_grade", args=[item.card_id]), grade) for item in items]
    met.append(report("an answer in practice", client, wrong_answers(practice)))
    met.append(report("an answer in an exam", client, wrong_answers(exam)))
    met.append(report("a grade, with the next card", client, grades))
    assert student.reviews.count() == CARDS * REVIEWS_A_CARD + 2 * (REQUESTS + 1)

    ending = seconds(client.post, reverse("study:attempt_end", args=[exam.pk]))
    results = seconds(client.get, exam.get_absolute_url())
    print(f"  ending a LEK exam {1000 * ending:.0f} ms, its results {1000 * results:.0f} ms")
    if not all(met):
        sys.exit(f"Over {IMPORT_SECONDS} s an import, or {REQUEST_MS} ms a request at p95.")


if __name__ == "__main__":
    main()
