from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_GET, require_http_methods

from rag.api.shapes import Document, Documents, RoomEntry, Rooms, Upload
from resources.access import access_room, rooms_of
from resources.library.materials.uploads import add_material
from resources.models import Role
from resources.registry import list_resources
from resources.schemes.materials import material_resource
from wolfmed.errors import UserError
from wolfmed.web.http import StudentRequest


@require_GET
def rooms(request: StudentRequest) -> HttpResponse:
    entries = [RoomEntry(id=r.pk, name=str(r), role=r.role) for r in rooms_of(request.user)]
    return Rooms(rooms=entries).response()


@require_http_methods(["GET", "POST"])
@cache_control(private=True, no_cache=True)
@conditional_page
def documents(request: StudentRequest, room_id: UUID) -> HttpResponse:
    if request.method == "POST":
        return _upload(request, room_id)
    room = access_room(request.user, room_id)
    own = (resource for resource in list_resources(request.user, room) if resource.room_id)
    document_set = {resource.identifier: Document.of(resource) for resource in own}
    return Documents(room_id=room.pk, document_set=document_set).response()


def _upload(request: StudentRequest, room_id: UUID) -> HttpResponse:
    room = access_room(request.user, room_id, Role.EDITOR)
    files = request.FILES.getlist("file")
    if len(files) != 1:
        raise UserError(_("Send one file as the multipart field “file”."))
    material = add_material(user=request.user, room=room, name=files[0].name or "", file=files[0])
    document = Document.of(material_resource(material))
    return Upload(**document.model_dump(), job_id=material.job_id).response(201)
