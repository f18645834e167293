from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from tools.generation.writing.storage import save_as_note
from wolfmed.web.http import StudentRequest


@require_POST
def save_note(request: StudentRequest, writing_id: UUID) -> HttpResponse:
    writing = save_as_note(user=request.user, writing_id=writing_id)
    return render(request, "tools/note_action.html", {"writing": writing})
