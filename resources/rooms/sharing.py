"""Letting people into a room, and out of it."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from progress import jobs
from resources.access import access_room
from resources.models import Invitation, Membership, Role, Room
from wolfmed.accounts.models import User
from wolfmed.db.lookups import one_of
from wolfmed.errors import NotAllowed, NotFound, UserError

INVITATION_DAYS = (1, 7, 30)


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())


def invite(*, user: User, room_id: UUID | str, role: str, days: int) -> Invitation:
    room = access_room(user, room_id, Role.OWNER)
    if room.is_personal:
        raise NotAllowed(_("Your personal room stays private. Make a new room to share."))
    if days not in INVITATION_DAYS:
        raise UserError(_("Choose how long the link should work."))
    expires_at = timezone.now() + timedelta(days=days)
    return room.invitations.create(role=_member_role(role), expires_at=expires_at)


def revoke_invitation(*, user: User, room_id: UUID | str, invitation_id: UUID | str) -> None:
    one_of(access_room(user, room_id, Role.OWNER).invitations.all(), invitation_id).delete()


def find_invitation(secret: str) -> Invitation:
    """Returns the open invitation with this secret. Knowing the secret is the access."""
    invitation = open_invitations().filter(secret=secret).select_related("room__owner").first()
    if invitation is None:
        raise NotFound(_("This invitation has expired or was revoked. Ask for a new link."))
    return invitation


def join(*, user: User, secret: str) -> Room:
    """Adds the user to the invitation's room. A member keeps the role that they have."""
    invitation = find_invitation(secret)
    room = invitation.room
    if room.owner_id != user.pk:
        room.memberships.get_or_create(user=user, defaults={"role": invitation.role})
    return room


def set_role(*, user: User, room_id: UUID | str, member_id: int, role: str) -> None:
    membership = _membership(access_room(user, room_id, Role.OWNER), member_id)
    membership.role = _member_role(role)
    membership.save(update_fields=["role"])


@transaction.atomic
def remove_member(*, user: User, room_id: UUID | str, member_id: int) -> None:
    room = access_room(user, room_id, Role.OWNER)
    _end_membership(_membership(room, member_id))
    # Or they could come straight back through a link that they kept.
    room.invitations.all().delete()


@transaction.atomic
def leave(*, user: User, room_id: UUID | str) -> None:
    room = access_room(user, room_id)
    if room.role == Role.OWNER:
        raise NotAllowed(_("The owner cannot leave a room, only delete it."))
    _end_membership(room.memberships.get(user=user))


def _end_membership(membership: Membership) -> None:
    membership.delete()
    jobs.revoke(membership.user, membership.room.job_tag)


def _membership(room: Room, member_id: int) -> Membership:
    membership = room.memberships.filter(pk=member_id).first()
    if membership is None:
        raise NotFound
    return membership


def _member_role(role: str) -> Role:
    if role not in (Role.READER, Role.EDITOR):
        raise UserError(_("A member is a reader or an editor."))
    return Role(role)
