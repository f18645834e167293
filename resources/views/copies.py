from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from resources.access import access_material, access_note, rooms_of
from resources.library.copies import copy_material, copy_note
from resources.models import Material, Note
from wolfmed.errors import UserError
from wolfmed.web.http import StudentRequest
from wolfmed.web.submissions import create_once


@require_http_methods(["GET", "POST"])
def note(request: StudentRequest, note_id: UUID) -> HttpResponse:
    user = request.user

    def copy(room_id: str) -> Note:
        own = user.notes.all()
        return create_once(
            request, own, lambda: copy_note(user=user, note_id=note_id, room_id=room_id)
        )

    return _copy_page(request, access_note(user, note_id), "note", copy)


@require_http_methods(["GET", "POST"])
def material(request: StudentRequest, material_id: UUID) -> HttpResponse:
    user = request.user

    def copy(room_id: str) -> Material:
        # A room holds one copy of a file, so a repeated form makes no second one.
        return copy_material(user=user, material_id=material_id, room_id=room_id)

    return _copy_page(request, access_material(user, material_id), "material", copy)


def _copy_page(
    request: StudentRequest,
    item: Note | Material,
    shown: str,
    copy: Callable[[str], Note | Material],
) -> HttpResponse:
    chosen, error = request.POST.get("room", ""), None
    if request.method == "POST":
        try:
            room = copy(chosen).room
            messages.success(request, _("Your copy is in “%(room)s”.") % {"room": room})
            return redirect(reverse("library", args=[room.pk], query={"type": shown}))
        except UserError as refusal:
            error = refusal
    rooms = [room for room in rooms_of(request.user) if room.can_edit and room != item.room]
    context: dict[str, object] = {"item": item, "room": item.room, "rooms": rooms, "shown": shown}
    context |= {"chosen": chosen, "error": error}
    return render(request, "library/copy.html", context, status=error.status if error else 200)
