from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from tools.study import editing
from tools.study.access import access_question, access_test
from tools.study.forms import QuestionForm
from tools.study.models import Question, Test
from tools.study.views.collections import PAGE_SIZE
from wolfmed.web.http import StudentRequest, next_url
from wolfmed.web.submissions import create_once


def _page_url_of(question: Question) -> str:
    before = question.test.questions.filter(position__lt=question.position).count()
    return f"{question.test.get_absolute_url()}?page={before // PAGE_SIZE + 1}"


def _form_page(request: StudentRequest, test: Test, question: Question | None) -> HttpResponse:
    form = QuestionForm(request.POST or None, question)
    if not form.is_valid():
        context = {"form": form, "test": test, "question": question}
        return render(request, "study/question_form.html", context)
    new = form.new_question()
    if question:
        saved = editing.edit_question(question, new)
    else:
        saved = create_once(request, test.questions.all(), lambda: editing.add_question(test, new))
    if quantities := editing.quantities_beyond_quote(saved):
        message = _("Saved, but the source's quote does not give %(quantities)s. Check the page.")
        messages.warning(request, message % {"quantities": ", ".join(quantities)})
    else:
        messages.success(request, _("The question is saved."))
    return redirect(next_url(request, _page_url_of(saved)))


@require_http_methods(["GET", "POST"])
def add(request: StudentRequest, test_id: UUID) -> HttpResponse:
    return _form_page(request, access_test(request.user, test_id, edit=True), None)


@require_http_methods(["GET", "POST"])
def edit(request: StudentRequest, question_id: UUID) -> HttpResponse:
    question = access_question(request.user, question_id, edit=True)
    return _form_page(request, question.test, question)


@require_POST
def delete(request: StudentRequest, question_id: UUID) -> HttpResponse:
    question = access_question(request.user, question_id, edit=True)
    place = _page_url_of(question)
    question.delete()
    return redirect(next_url(request, place))


@require_POST
def report(request: StudentRequest, question_id: UUID) -> HttpResponse:
    question = access_question(request.user, question_id)
    editing.report_question(request.user, question, request.POST.get("reason", ""))
    return render(request, "study/reported.html")
