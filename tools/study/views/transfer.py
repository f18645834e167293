"""Tests and decks on their way in and out."""

from io import BytesIO
from uuid import UUID

from django.http import FileResponse, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from resources.access import rooms_of
from resources.rooms.current import current_room
from tools.study.access import access_test
from tools.study.transfer.exporting import export
from tools.study.transfer.importing import import_file
from tools.study.views.collections import access_collection
from wolfmed.errors import UserError
from wolfmed.web.http import StudentRequest


@require_GET
def download(request: StudentRequest, kind: str, pk: UUID, format_name: str) -> FileResponse:
    collection = access_collection(request, kind, pk, edit=False)
    file = export(collection, format_name, site=request.build_absolute_uri("/").rstrip("/"))
    return FileResponse(
        BytesIO(file.data), as_attachment=True, filename=file.name, content_type=file.content_type
    )


@require_GET
def print_view(request: StudentRequest, test_id: UUID) -> HttpResponse:
    test = access_test(request.user, test_id)
    questions = test.questions.filter(is_held=False)
    return render(request, "study/print.html", {"test": test, "questions": questions})


@require_http_methods(["GET", "POST"])
def upload(request: StudentRequest) -> HttpResponse:
    if request.method == "GET":
        return render(request, "study/import.html")
    room = current_room(request, rooms_of(request.user))
    try:
        if (file := request.FILES.get("file")) is None:
            raise UserError(_("Choose a file."))
        result = import_file(user=request.user, room=room, name=file.name or "", file=file)
    except UserError as error:
        return render(request, "study/import.html", {"error": error}, status=error.status)
    return render(request, "study/import.html", {"result": result})
