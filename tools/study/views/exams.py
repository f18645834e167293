from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from tools.study.exams import PRESETS, start_exam
from tools.study.forms import ExamForm
from wolfmed.web.http import StudentRequest
from wolfmed.web.submissions import create_once


@require_http_methods(["GET", "POST"])
def new_exam(request: StudentRequest) -> HttpResponse:
    initial = {"tests": request.GET.getlist("test")}
    form = ExamForm(request.POST or None, request.user, initial=initial)
    if not form.is_valid():
        return render(request, "study/exam_setup.html", {"form": form, "presets": PRESETS})
    rules, given = form.rules(), form.cleaned_data
    attempt = create_once(
        request,
        request.user.attempts.filter(ended_at=None, deadline__gt=timezone.now()),
        lambda: start_exam(
            request.user, rules, tests=list(given["tests"]), categories=given["categories"]
        ),
    )
    if attempt.total < rules.questions:
        message = _(
            "You have only %(have)s of the %(wanted)s questions, so the time is cut to match."
        )
        messages.info(request, message % {"have": attempt.total, "wanted": rules.questions})
    return redirect(attempt)
