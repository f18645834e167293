from uuid import UUID, uuid4

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rag.access import access_run
from rag.models import Run
from rag.prompt.practice import practice_prompt
from rag.prompt.references import require_ready
from rag.prompt.resolving import resolve_prompt
from rag.runs.starting import submit_prompt
from resources.access import access_room, rooms_of
from resources.registry import access_resource
from resources.rooms.current import current_room
from tools.study import attempts
from tools.study.access import readable_tests
from tools.study.insights.repeating import section_from
from tools.study.models import Attempt, Question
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


@require_POST
def practise_offered(request: StudentRequest, run_id: UUID) -> HttpResponse:
    """Starts practice of the questions that a run offered in place of new ones."""
    run, user = access_run(request.user, run_id), request.user
    offered = Question.objects.filter(pk__in=run.offered_questions, test__in=readable_tests(user))
    attempt = create_once(
        request,
        user.attempts.filter(ended_at=None),
        lambda: attempts.start(
            user,
            attempts.next_round(user, offered),
            title=_("Unanswered and missed questions"),
            mode=Attempt.Mode.PRACTICE,
        ),
    )
    return redirect(attempt)
