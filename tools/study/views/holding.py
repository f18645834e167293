"""The page on which a student decides about her held questions and cards."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from tools.study.access import access_card, access_question
from tools.study.review import holding
from tools.study.views.collections import PAGE_SIZE
from wolfmed.web.http import StudentRequest


@require_GET
def listing(request: StudentRequest) -> HttpResponse:
    items = [
        *holding.held_questions(request.user).select_related("test").order_by("test", "position"),
        *holding.held_cards(request.user).select_related("deck").order_by("deck", "position"),
    ]
    page = Paginator(items, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "study/held/list.html", {"page": page})


@require_POST
def keep(request: StudentRequest, kind: str, pk: UUID) -> HttpResponse:
    access = access_question if kind == "question" else access_card
    item = access(request.user, pk, edit=True)
    holding.release(item)
    item.save()
    messages.success(request, _("It is kept, and will be asked again."))
    return redirect("study:held")
