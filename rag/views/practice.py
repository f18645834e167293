from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rag.prompt.practice import practice_prompt
from rag.prompt.references import require_ready
from rag.prompt.resolving import resolve_prompt
from rag.runs.starting import submit_prompt
from resources.access import access_room, rooms_of
from resources.current_room import current_room
from resources.registry import access_resource
from wolfmed.errors import UserError
from wolfmed.http import StudentRequest


class SectionForm(forms.Form):
    uri = forms.CharField()
    heading = forms.CharField(required=False, strip=False)
    first = forms.IntegerField(required=False, min_value=1)
    last = forms.IntegerField(required=False, min_value=1)
    submission = forms.UUIDField()


@require_POST
def practise_section(request: StudentRequest) -> HttpResponse:
    """The progress page's "Practise this". It starts a thread in the source's room."""
    form, user = SectionForm(request.POST), request.user
    if not form.is_valid():
        raise UserError(_("This page is out of date. Reload it and send again."))
    asked = form.cleaned_data
    resource = require_ready(access_resource(user, asked["uri"]))
    if resource.room_id:
        room = access_room(user, resource.room_id)
    else:
        room = current_room(request, rooms_of(user))
    pages = range(asked["first"] or 1, (asked["last"] or 0) + 1)
    text, chips = practice_prompt(resource, asked["heading"], pages)
    prompt = resolve_prompt(user=user, room=room, text=text, chips=chips)
    once = asked["submission"]
    run = submit_prompt(user=user, room=room, thread_id=once, prompt=prompt, submission=once)
    return redirect(run.thread)
