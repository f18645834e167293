"""A card and a missed question, in the one shape that the review page shows."""

from dataclasses import dataclass, field
from string import ascii_uppercase
from uuid import UUID

from django.urls import reverse

from resources.citations.citation import Citation
from tools.study.models import Card, Grade, ReviewItem
from tools.study.review.days import Clock
from tools.study.review.scheduling import Memory, schedule, spell_interval


@dataclass(frozen=True)
class Face:
    id: UUID
    collection: str
    front: str
    answers: list[str]
    citation: Citation | None
    # Empty unless it is the student's own.
    edit_url: str
    options: list[str] = field(default_factory=list)
    explanation: str = ""


def face_of(item: ReviewItem) -> Face:
    subject = item.subject
    if isinstance(subject, Card):
        is_own = subject.deck.owner_id == item.owner_id
        edit_url = reverse("study:card_edit", args=[subject.pk]) if is_own else ""
        return Face(
            subject.pk,
            subject.deck.title,
            subject.front,
            [subject.back],
            subject.citation,
            edit_url,
        )
    is_own = subject.test.owner_id == item.owner_id
    return Face(
        id=subject.pk,
        collection=subject.test.title,
        front=subject.stem,
        answers=[f"{ascii_uppercase[n]}. {subject.options[n]}" for n in subject.correct],
        citation=subject.citation,
        edit_url=reverse("study:question_edit", args=[subject.pk]) if is_own else "",
        options=subject.options,
        explanation=subject.explanation,
    )


def intervals_of(item: ReviewItem, clock: Clock) -> list[tuple[Grade, str]]:
    memory = Memory.model_validate(item)
    return [(grade, spell_interval(schedule(memory, grade, clock).interval)) for grade in Grade]
