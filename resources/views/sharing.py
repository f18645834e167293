from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from resources.access import access_room
from resources.models import Role
from resources.rooms import sharing
from wolfmed.web.http import StudentRequest
from wolfmed.web.submissions import create_once


@require_GET
def members(request: StudentRequest, room_id: UUID) -> HttpResponse:
    room = access_room(request.user, room_id)
    invitations = sharing.open_invitations().filter(room=room).order_by("-expires_at")
    context = {
        "room": room,
        "members": room.memberships.select_related("user").order_by("created_at"),
        "links": [
            (invitation, request.build_absolute_uri(invitation.get_absolute_url()))
            for invitation in (invitations if room.role == Role.OWNER else ())
        ],
        "roles": [Role.READER, Role.EDITOR],
        "lifetimes": sharing.INVITATION_DAYS,
    }
    return render(request, "sharing/members.html", context)


@require_POST
def invite(request: StudentRequest, room_id: UUID) -> HttpResponse:
    days = {str(days): days for days in sharing.INVITATION_DAYS}.get(
        request.POST.get("days", ""), 0
    )
    role = request.POST.get("role", "")
    create_once(
        request,
        access_room(request.user, room_id).invitations.all(),
        lambda: sharing.invite(user=request.user, room_id=room_id, role=role, days=days),
    )
    return redirect("members", room_id)


@require_POST
def revoke(request: StudentRequest, room_id: UUID, invitation_id: UUID) -> HttpResponse:
    sharing.revoke_invitation(user=request.user, room_id=room_id, invitation_id=invitation_id)
    return redirect("members", room_id)


@require_http_methods(["GET", "POST"])
def invitation(request: StudentRequest, secret: str) -> HttpResponse:
    if request.method == "POST":
        return redirect(sharing.join(user=request.user, secret=secret))
    invitation = sharing.find_invitation(secret)
    context = {"invitation": invitation, "role_kept": sharing.role_kept(request.user, invitation)}
    return render(request, "sharing/invitation.html", context)


@require_POST
def set_role(request: StudentRequest, room_id: UUID, member_id: int) -> HttpResponse:
    role = request.POST.get("role", "")
    if sharing.set_role(user=request.user, room_id=room_id, member_id=member_id, role=role):
        messages.success(request, _("The role is changed. The links for editors were revoked."))
    return redirect("members", room_id)


@require_POST
def remove(request: StudentRequest, room_id: UUID, member_id: int) -> HttpResponse:
    sharing.remove_member(user=request.user, room_id=room_id, member_id=member_id)
    messages.success(request, _("Removed. The room's invitation links were revoked too."))
    return redirect("members", room_id)


@require_POST
def leave(request: StudentRequest, room_id: UUID) -> HttpResponse:
    sharing.leave(user=request.user, room_id=room_id)
    return redirect("/")
