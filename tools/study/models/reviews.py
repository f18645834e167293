"""What each student remembers. All of it is private, even for a shared deck."""

import uuid

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tools.study.models.collections import Card, Deck, Question


class Grade(models.IntegerChoices):
    AGAIN = 1, pgettext_lazy("review grade", "Again")
    HARD = 2, pgettext_lazy("review grade", "Hard")
    GOOD = 3, pgettext_lazy("review grade", "Good")
    EASY = 4, pgettext_lazy("review grade", "Easy")


class ReviewSettings(models.Model):
    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    new_cards_a_day = models.PositiveSmallIntegerField(
        _("new cards a day"), default=20, validators=[MaxValueValidator(1000)]
    )

    def __str__(self) -> str:
        return f"{self.new_cards_a_day} a day"


class DeckChoice(models.Model):
    """Without one, a student reviews their own decks and nobody else's."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    deck = models.ForeignKey(Deck, models.CASCADE, related_name="+")
    is_included = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "deck"], name="one_deck_choice")]

    def __str__(self) -> str:
        return f"{self.deck_id}: {self.is_included}"


class ReviewItem(models.Model):
    """A card or a missed question in one student's schedule."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="review_items")
    card = models.ForeignKey(Card, models.CASCADE, null=True, blank=True, related_name="+")
    question = models.ForeignKey(Question, models.CASCADE, null=True, blank=True, related_name="+")
    is_suspended = models.BooleanField(default=False)
    # Its text was edited after this student last saw it.
    is_changed = models.BooleanField(default=False)
    # Rises with each grade and undo. A grade names the turn it answers, and so counts once.
    turn = models.PositiveIntegerField(default=0)

    # The fields of `scheduling.Memory`.
    due = models.DateTimeField(default=timezone.now)
    state = models.PositiveSmallIntegerField(default=1)
    step = models.PositiveSmallIntegerField(null=True, blank=True, default=0)
    stability = models.FloatField(null=True, blank=True)
    difficulty = models.FloatField(null=True, blank=True)
    reviewed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["owner", "due"])]
        constraints = [
            models.UniqueConstraint(fields=["owner", "card"], name="one_item_a_card"),
            models.UniqueConstraint(fields=["owner", "question"], name="one_item_a_question"),
            models.CheckConstraint(
                condition=models.Q(card=None) ^ models.Q(question=None), name="card_or_question"
            ),
        ]

    def __str__(self) -> str:
        return str(self.subject)

    @property
    def subject(self) -> Card | Question:
        subject = self.card or self.question
        assert subject is not None
        return subject


class Review(models.Model):
    """One line of the log. It stays when it is undone, and when its card is deleted."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="reviews", db_index=False
    )
    item = models.ForeignKey(
        ReviewItem, models.SET_NULL, null=True, blank=True, related_name="reviews"
    )
    # The id and the first words of the card or question.
    subject_id = models.UUIDField()
    front = models.CharField(max_length=200)
    grade = models.PositiveSmallIntegerField(choices=Grade)
    # A wrong answer in a test, which counts as "Again".
    in_test = models.BooleanField(default=False)
    is_new_card = models.BooleanField(default=False)
    reviewed_at = models.DateTimeField()
    next_due = models.DateTimeField()
    # The item's turn and memory before it, which is what undo brings back.
    turn = models.PositiveIntegerField()
    before = models.JSONField()
    undone_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["owner", "reviewed_at"])]

    def __str__(self) -> str:
        return f"{self.front}: {self.grade}"
