"""The room that a student last worked in, for pages that belong to no room."""

from django.http import HttpRequest

from resources.models import Room

_SESSION_KEY = "room"


def current_room(request: HttpRequest, rooms: list[Room]) -> Room:
    remembered = request.session.get(_SESSION_KEY)
    return next((room for room in rooms if str(room.pk) == remembered), rooms[0])


def remember_room(request: HttpRequest, room: Room) -> None:
    if request.session.get(_SESSION_KEY) != str(room.pk):
        request.session[_SESSION_KEY] = str(room.pk)
