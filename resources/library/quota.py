"""The space that a student's files and notes take, in all rooms."""

from django.conf import settings
from django.db.models import Q, Sum
from django.utils.translation import gettext as _

from resources.models import Material, Membership, Note, NoteVersion, Role
from wolfmed.accounts.models import User
from wolfmed.errors import LimitExceeded

MEGABYTE = 1024 * 1024


def bytes_used(user: User) -> int:
    # A note that she can no longer delete does not count against her.
    edited = Membership.objects.filter(user=user, role=Role.EDITOR).values("room")
    notes = Note.objects.filter(Q(room__owner=user) | Q(room__in=edited), author=user)
    owned = (
        Material.objects.filter(author=user),
        notes,
        NoteVersion.objects.filter(note__in=notes),
    )
    return sum(rows.aggregate(total=Sum("size"))["total"] or 0 for rows in owned)


def check_quota(user: User, added_bytes: int) -> None:
    limit = settings.WOLFMED_MAX_STUDENT_MB
    if bytes_used(user) + added_bytes > limit * MEGABYTE:
        message = _("This would pass the limit of %(limit)s MB. Delete some files or notes first.")
        raise LimitExceeded(message % {"limit": limit})
