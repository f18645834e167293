from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from resources.access import access_room
from resources.models import Room
from resources.rooms.changes import create_room, delete_room, rename_room
from wolfmed.db.edits import Edit
from wolfmed.errors import UserError
from wolfmed.web.http import StudentRequest
from wolfmed.web.submissions import create_once


def new(request: StudentRequest) -> HttpResponse:
    name, error = request.POST.get("name", ""), None
    if request.method == "POST":
        try:
            rooms = Room.objects.filter(owner=request.user)
            return redirect(
                create_once(request, rooms, lambda: create_room(user=request.user, name=name))
            )
        except UserError as refusal:
            error = refusal
    context = {"name": name, "error": error}
    return render(request, "rooms/new.html", context, status=error.status if error else 200)


def settings(request: StudentRequest, room_id: UUID) -> HttpResponse:
    room = access_room(request.user, room_id)
    name, error = request.POST.get("name", room.name), None
    edit = Edit(room, lambda row: {"name": row.name}, request.POST.get("version"))
    if request.method == "POST":
        try:
            with edit.changes({"name": name}) as changes:
                kept = edit.row.name
                rename_room(user=request.user, room_id=room_id, name=changes.get("name", kept))
            messages.success(request, _("The room is renamed."))
            return redirect("room_settings", room_id)
        except UserError as refusal:
            error = refusal
    context = {"room": room, "name": name, "error": error, "edit": edit}
    return render(request, "rooms/settings.html", context, status=error.status if error else 200)


@require_POST
def delete(request: StudentRequest, room_id: UUID) -> HttpResponse:
    delete_room(user=request.user, room_id=room_id)
    return redirect("/")
