from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from resources.access import access_note, access_room, rooms_of
from resources.library import notes
from resources.models import Note, Role, Room
from wolfmed.errors import UserError
from wolfmed.markdown import render_markdown
from wolfmed.web.http import StudentRequest
from wolfmed.web.submissions import create_once


def new(request: StudentRequest, room_id: UUID) -> HttpResponse:
    room = access_room(request.user, room_id, Role.EDITOR)
    if request.method != "POST":
        return _editor(request, room, None)
    try:
        note = create_once(
            request,
            room.notes.all(),
            lambda: notes.create_note(user=request.user, room=room, **_posted_fields(request)),
        )
    except UserError as error:
        return _editor(request, room, None, error)
    return _redirect_to_saved(request, note)


def note(request: StudentRequest, note_id: UUID) -> HttpResponse:
    user, posted = request.user, request.method == "POST"
    note = access_note(user, note_id, Role.EDITOR if posted else Role.READER)
    if not note.room.can_edit:
        return redirect(reverse("source", query={"uri": note.uri}))
    if not posted:
        return _editor(request, note.room, note)
    began_from = request.POST.get("version", "")
    version = int(began_from[:9]) if began_from.isdecimal() else 0
    try:
        with transaction.atomic():
            notes.update_note(
                user=user, note_id=note_id, version=version, **_posted_fields(request)
            )
            room_id = request.POST.get("room", note.room_id)
            note = notes.move_note(user=user, note_id=note_id, room_id=room_id)
    except UserError as error:
        return _editor(request, note.room, note, error)
    return _redirect_to_saved(request, note)


@require_POST
def preview(request: StudentRequest) -> HttpResponse:
    return HttpResponse(render_markdown(notes.clean_content(request.POST.get("content", ""))))


@require_POST
def delete(request: StudentRequest, note_id: UUID) -> HttpResponse:
    room_id = access_note(request.user, note_id).room_id
    notes.delete_note(user=request.user, note_id=note_id)
    if request.htmx:
        return HttpResponse()
    return redirect(reverse("library", args=[room_id], query={"type": "note"}))


def _posted_fields(request: StudentRequest) -> dict[str, Any]:
    return {name: request.POST.get(name, "") for name in ("title", "content")}


def _redirect_to_saved(request: StudentRequest, note: Note) -> HttpResponse:
    messages.success(request, _("The note is saved."))
    url = reverse("note", args=[note.pk])
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def _editor(
    request: StudentRequest, room: Room, note: Note | None, error: UserError | None = None
) -> HttpResponse:
    context: dict[str, Any] = {"room": room, "note": note, "error": error}
    if error:
        context |= _posted_fields(request) | {"version": request.POST.get("version", "")}
    elif note:
        context |= {"title": note.title, "content": note.content, "version": note.version}
    if isinstance(error, notes.EditConflict):
        context |= {"other": error.saved, "version": error.saved.version}
    if request.htmx:
        return render(request, "library/note_status.html", context)
    context |= {
        "rooms": [each for each in rooms_of(request.user) if each.can_edit],
        "max_bytes": settings.WOLFMED_MAX_NOTE_KB * 1024,
        "too_large": notes.too_large_message(),
    }
    return render(request, "library/note.html", context, status=error.status if error else 200)
