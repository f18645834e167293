from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Submission(models.Model):
    """A form that was sent, and what it created. See `wolfmed.web.submissions`."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    fingerprint = models.CharField(max_length=64)
    created_pk = models.CharField(max_length=64, blank=True)
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "fingerprint"], name="one_submission")
        ]

    def __str__(self) -> str:
        return self.fingerprint


class DailyUse(models.Model):
    """One day's model requests of a student or, with no user, of the whole site.

    It belongs to no room or thread, so nothing that she deletes resets it.
    See `wolfmed.accounts.allowances`.
    """

    day = models.DateField(_("day"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("student"),
    )
    # The sum of the three kinds below.
    requests = models.PositiveIntegerField(_("requests"), default=0)
    generations = models.PositiveIntegerField(_("answers and tools"), default=0)
    embeddings = models.PositiveIntegerField(_("search by meaning"), default=0)
    file_searches = models.PositiveIntegerField("File Search", default=0)
    # Scanned pages and pictures that OCR has read. They cost CPU, and are no requests.
    scans = models.PositiveIntegerField(_("scanned pages and pictures"), default=0)
    # For the limit of prompts an hour, which holds with no model too.
    hour_started_at = models.DateTimeField(default=timezone.now)
    hour_prompts = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = verbose_name_plural = _("model use")
        constraints = [
            models.UniqueConstraint(fields=["day", "user"], name="one_use_a_student"),
            models.UniqueConstraint(
                fields=["day"], condition=models.Q(user=None), name="one_use_of_the_site"
            ),
        ]

    def __str__(self) -> str:
        return str(self.day)
