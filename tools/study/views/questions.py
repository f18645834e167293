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
from tools.study.saving import NewQuestion
from tools.study.views.collections import PAGE_SIZE
from wolfmed.db.edits import Edit, EditConflict
from wolfmed.errors import LimitExceeded
from wolfmed.web.http import StudentRequest, next_url
from wolfmed.web.submissions import create_once


def _page_url_of(question: Question) -> str:
    before = question.test.questions.filter(position__lt=question.position).count()
    return f"{question.test.get_absolute_url()}?page={before // PAGE_SIZE + 1}"


def _fields_of(question: Question | NewQuestion) -> dict[str, list[str]]:
    # One field, as options from one version and a key from another would be a wrong answer.
    options = [
        f"{'✓' if index in question.correct else '–'} {text}"
        for index, text in enumerate(question.options)
    ]
    return {"question": [question.stem, *options, question.explanation, question.category]}


def _save(
    request: StudentRequest, test: Test, edit: Edit[Question] | None, new: NewQuestion
) -> Question:
    if edit is None:
        return create_once(request, test.questions.all(), lambda: editing.add_question(test, new))
    with edit.changes(_fields_of(new)) as changes:
        # Saving a question as it is confirms it, but only if she saw it as it is.
        return editing.edit_question(edit.row, new) if changes or not edit.is_stale else edit.row


def _form_page(request: StudentRequest, test: Test, question: Question | None) -> HttpResponse:
    form, saved = QuestionForm(request.POST or None, question), None
    edit = Edit(question, _fields_of, request.POST.get("version")) if question else None
    if form.is_valid():
        try:
            saved = _save(request, test, edit, form.new_question())
        except (EditConflict, LimitExceeded) as refusal:
            form.add_error(None, str(refusal))
    if saved is None:
        context = {"form": form, "test": test, "question": question, "edit": edit}
        return render(request, "study/question_form.html", context)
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
