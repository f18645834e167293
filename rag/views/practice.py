from uuid import uuid4

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from rag.models import Run
from rag.prompt.practice import practice_prompt
from rag.prompt.references import require_ready
from rag.prompt.resolving import resolve_prompt
from rag.runs.starting import submit_prompt
from resources.access import access_room, rooms_of
from resources.registry import access_resource
from resources.rooms.current import current_room
from tools.study.insights.repeating import section_from
from wolfmed.web.http import StudentRequest
from wolfmed.web.submissions import create_once


@require_POST
def practise_section(request: StudentRequest) -> HttpResponse:
    """Starts a thread in the source's room for the progress page's "Practise this"."""
    asked, user = section_from(request.POST), request.user
    resource = require_ready(access_resource(user, asked.uri))
    if resource.room_id:
        room = access_room(user, resource.room_id)
    else:
        room = current_room(request, rooms_of(user))
    text, chips = practice_prompt(resource, asked.heading, asked.pages)
    prompt = resolve_prompt(user=user, room=room, text=text, chips=chips)
    run = create_once(
        request,
        Run.objects.filter(thread__owner=user, thread__room=room),
        lambda: submit_prompt(
            user=user, room=room, thread_id=uuid4(), prompt=prompt, submission=uuid4()
        ),
    )
    return redirect(run.thread)
