from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from tools.study import attempts
from tools.study.access import access_attempt, access_test
from tools.study.models import Attempt
from wolfmed.errors import NotFound, UserError
from wolfmed.web.http import StudentRequest


def _chosen(request: StudentRequest) -> list[int]:
    values = request.POST.getlist("option")
    if not all(value.isascii() and value.isdigit() and len(value) == 1 for value in values):
        raise UserError(_("Choose one of the options."))
    return list(map(int, values))


@require_http_methods(["GET", "POST"])
def practise(request: StudentRequest, test_id: UUID) -> HttpResponse:
    # A link may do this: it only ever leads to the one attempt that is under way.
    return redirect(attempts.start_practice(request.user, access_test(request.user, test_id)))


@require_GET
@never_cache
def show(request: StudentRequest, attempt_id: UUID) -> HttpResponse:
    attempt = access_attempt(request.user, attempt_id)
    attempts.end_if_late(attempt)
    if attempt.ended_at:
        return render(request, "study/results.html", {"attempt": attempt})
    if attempt.mode == Attempt.Mode.EXAM:
        return render(request, "study/exam.html", {"attempt": attempt})
    item = attempt.items.filter(answered_at=None).first()
    return render(request, "study/practice.html", {"attempt": attempt, "item": item})


@require_POST
def answer(request: StudentRequest, attempt_id: UUID, position: int) -> HttpResponse:
    attempt = access_attempt(request.user, attempt_id)
    item = attempts.answer(attempt, position, _chosen(request))
    if attempt.mode == Attempt.Mode.EXAM:
        return HttpResponse(status=204)
    return render(request, "study/practice_step.html", {"attempt": attempt, "item": item})


@require_POST
def flag(request: StudentRequest, attempt_id: UUID, position: int) -> HttpResponse:
    attempts.flag(access_attempt(request.user, attempt_id), position, "flagged" in request.POST)
    return HttpResponse(status=204)


@require_GET
@never_cache
def exam_state(request: StudentRequest, attempt_id: UUID) -> JsonResponse:
    """Returns the time left and the answers so far, for a second tab. It holds no key."""
    attempt = access_attempt(request.user, attempt_id)
    if attempt.deadline is None:
        raise NotFound
    attempts.end_if_late(attempt)
    return JsonResponse(
        {
            "ended": attempt.ended_at is not None,
            "seconds": (attempt.deadline - timezone.now()).total_seconds(),
            "answers": list(attempt.items.values("position", "chosen", "is_flagged")),
        }
    )


@require_POST
def end(request: StudentRequest, attempt_id: UUID) -> HttpResponse:
    attempt = access_attempt(request.user, attempt_id)
    attempts.end(attempt)
    return redirect(attempt if attempt.pk else "study:tests")


@require_POST
def answer_quiz(request: StudentRequest, test_id: UUID, position: int) -> HttpResponse:
    test = access_test(request.user, test_id)
    attempt = attempts.start_practice(request.user, test, mode=Attempt.Mode.QUIZ)
    item = attempts.answer(attempt, position, _chosen(request))
    return render(request, "study/cells/quiz_question.html", {"item": item, "just_answered": True})
