from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render

from resources.access import access_room, rooms_of
from resources.current_room import current_room
from wolfmed.http import StudentRequest


def home(request: StudentRequest) -> HttpResponse:
    return redirect(current_room(request, rooms_of(request.user)))


def room(request: StudentRequest, room_id: UUID) -> HttpResponse:
    return render(request, "rag/room.html", {"room": access_room(request.user, room_id)})
