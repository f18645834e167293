from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from rag.prompt.suggestions import document_listing, fitting_documents, tool_listing
from resources.access import access_room
from wolfmed.web.http import StudentRequest

# Longer than any name, and enough of a question to tell its subject.
_READ_CHARS = 300


@require_GET
@never_cache
def options(request: StudentRequest, room_id: UUID) -> HttpResponse:
    room = access_room(request.user, room_id)
    sign, query = request.GET.get("sign", ""), request.GET.get("query", "")[:_READ_CHARS]
    if sign == "/":
        listing = tool_listing(query)
    else:
        taken = set(request.GET.getlist("taken"))
        listing = document_listing(request.user, room, sign=sign, query=query, taken=taken)
    return render(request, "prompt/options.html", {"listing": listing})


# A POST keeps students' questions out of access logs.
@require_POST
def fitting(request: StudentRequest, room_id: UUID) -> HttpResponse:
    room = access_room(request.user, room_id)
    text, taken = request.POST.get("text", "")[-_READ_CHARS:], set(request.POST.getlist("taken"))
    documents = fitting_documents(request.user, room, text, taken)
    return render(request, "prompt/fitting.html", {"documents": documents})
