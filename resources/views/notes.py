from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.cache import cache
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from resources.access import access_note, access_room, rooms_of
from resources.library import notes
from resources.models import Note, NoteVersion, Role
from resources.names import clean_name
from wolfmed.db.edits import Edit
from wolfmed.db.lookups import one_of
from wolfmed.errors import TooManyRequests, UserError
from wolfmed.markdown import render_markdown
from wolfmed.web.http import StudentRequest
from wolfmed.web.submissions import create_once

MAX_PREVIEWS_A_MINUTE = 20


def new(request: StudentRequest, room_id: UUID) -> HttpResponse:
    room = access_room(request.user, room_id, Role.EDITOR)
    edit = Edit(Note(room=room), _fields_of, request.POST.get("version"))
    if request.method != "POST":
        return _editor(request, edit)
    try:
        # One view of the page makes one note. Sent again with other text, it is an edit of that.
        edit.row = create_once(
            request,
            room.notes.all(),
            lambda: notes.create_note(user=request.user, room=room, **_posted_fields(request)),
            ignored_fields=["title", "content", "version"],
        )
    except UserError as error:
        return _editor(request, edit, error)
    return _save(request, edit)


def note(request: StudentRequest, note_id: UUID) -> HttpResponse:
    posted = request.method == "POST"
    note = access_note(request.user, note_id, Role.EDITOR if posted else Role.READER)
    if not note.room.can_edit:
        return redirect(reverse("source", query={"uri": note.uri}))
    edit = Edit(note, _fields_of, request.POST.get("version"))
    return _save(request, edit) if posted else _editor(request, edit)


@require_POST
def preview(request: StudentRequest) -> HttpResponse:
    key = f"note-previews:{request.user.pk}:{timezone.now():%H%M}"
    if not cache.add(key, 1, timeout=120) and cache.incr(key) > MAX_PREVIEWS_A_MINUTE:
        raise TooManyRequests(_("That is too many previews. Try again in a minute."))
    return HttpResponse(render_markdown(notes.clean_content(request.POST.get("content", ""))))


@require_POST
def delete(request: StudentRequest, note_id: UUID) -> HttpResponse:
    room_id = access_note(request.user, note_id).room_id
    notes.delete_note(user=request.user, note_id=note_id)
    if request.htmx:
        return HttpResponse()
    return redirect(reverse("library", args=[room_id], query={"type": "note"}))


def _fields_of(note: Note) -> dict[str, Any]:
    return {"title": note.title, "content": note.content, "room": note.room}


def _posted_fields(request: StudentRequest) -> dict[str, str]:
    return {name: request.POST.get(name, "") for name in ("title", "content")}


def _save(request: StudentRequest, edit: Edit[Note]) -> HttpResponse:
    user, note_id, typed = request.user, edit.row.pk, _posted_fields(request)
    try:
        typed["title"] = clean_name(typed["title"])
        if "room" in request.POST:
            typed["room"] = request.POST["room"]
        with edit.changes(typed) as changes:
            room_id = changes.pop("room", None)
            if changes:
                fields = {"title": edit.row.title, "content": edit.row.content} | changes
                notes.update_note(user=user, note_id=note_id, **fields)
            if room_id is not None:
                notes.move_note(user=user, note_id=note_id, room_id=room_id)
    except UserError as error:
        return _editor(request, edit, error)
    messages.success(request, _("The note is saved."))
    url = reverse("note", args=[note_id])
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def _editor(
    request: StudentRequest, edit: Edit[Note], error: UserError | None = None
) -> HttpResponse:
    context: dict[str, Any] = {"edit": edit, "error": error}
    if request.htmx:
        return render(request, "library/note_status.html", context)
    shown: Note | NoteVersion = edit.row
    if not edit.row._state.adding:
        versions = notes.versions_of(request.user, edit.row)
        context |= {"note": edit.row, "versions": versions.defer("content")}
        if "earlier" in request.GET:
            shown = context["earlier"] = one_of(versions, request.GET["earlier"])
    context |= {
        **(_posted_fields(request) if error else {"title": shown.title, "content": shown.content}),
        "room": access_room(request.user, edit.row.room_id),
        "chosen_room": request.POST.get("room"),
        "rooms": [each for each in rooms_of(request.user) if each.can_edit],
        "max_bytes": settings.WOLFMED_MAX_NOTE_KB * 1024,
        "too_large": notes.too_large_message(),
    }
    return render(request, "library/note.html", context, status=error.status if error else 200)
