import secrets
import uuid

from django.conf import settings
from django.db import models
from django.dispatch import Signal
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

# Sent with `user` and `room`, in the transaction in which she leaves or is removed.
membership_ended = Signal()


class Role(models.TextChoices):
    OWNER = "owner", _("Owner")
    EDITOR = "editor", _("Editor")
    READER = "reader", _("Reader")


class Room(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    # Empty for the personal room, whose name follows the student's language.
    name = models.CharField(_("name"), max_length=100, blank=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="rooms", verbose_name=_("owner")
    )
    is_personal = models.BooleanField(_("personal"), default=False)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    # What the student who asked may do here. Set by `resources.access`.
    role: Role

    class Meta:
        verbose_name = _("room")
        verbose_name_plural = _("rooms")
        constraints = [
            models.UniqueConstraint(
                fields=["owner"], condition=models.Q(is_personal=True), name="one_personal_room"
            )
        ]

    def __str__(self) -> str:
        return self.name or gettext("My room")

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.pk])

    @property
    def can_edit(self) -> bool:
        return self.role != Role.READER

    @property
    def job_tag(self) -> str:
        return f"room:{self.pk}"


class Membership(models.Model):
    """Someone other than the owner who is let into a room."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(_("role"), max_length=10, choices=Role.choices[1:])
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} ({self.role})"


def _secret() -> str:
    return secrets.token_urlsafe(24)


class Invitation(models.Model):
    """A link that lets anyone who has it into a room, until it expires or is deleted."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    room = models.ForeignKey(Room, models.CASCADE, related_name="invitations")
    role = models.CharField(_("role"), max_length=10, choices=Role.choices[1:])
    secret = models.CharField(max_length=32, unique=True, default=_secret)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.room} ({self.role})"

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.secret])
