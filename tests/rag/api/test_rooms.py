import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rag.api.urls import urlpatterns
from tests.support.library import add_note
from tests.support.people import run_queued_jobs


def test_rooms_come_with_roles_and_the_personal_one_first(api, student, stranger):
    stranger.rooms.create(name="Grupa").memberships.create(user=student, role="reader")
    stranger.rooms.create(name="Cudzy")
    rooms = api.get("/api/v1/rooms").json()["rooms"]
    assert [(r["name"], r["role"]) for r in rooms] == [("My room", "owner"), ("Grupa", "reader")]


def test_documents_have_an_etag_that_follows_changes(api, student, room):
    url = f"/api/v1/rooms/{room.pk}/documents"
    note = add_note(student, room, "Notatka", "Treść.")
    response = api.get(url)
    assert response.json()["room_id"] == str(room.pk)
    assert list(response.json()["document_set"]) == [note.identifier]
    entry = response.json()["document_set"][note.identifier]
    assert set(entry) == {"id", "uri", "title", "metadata", "created_at", "updated_at"}
    unchanged = {"If-None-Match": response["ETag"]}
    assert api.get(url, headers=unchanged).status_code == 304
    add_note(student, room, "Druga", "Treść.")
    assert api.get(url, headers=unchanged).status_code == 200


def test_a_file_is_uploaded_once_and_becomes_ready(api, room):
    url = f"/api/v1/rooms/{room.pk}/documents"

    def upload(data):
        return api.post(url, {"file": SimpleUploadedFile("wykład.txt", data)})

    made = upload(b"Serce ma cztery jamy.")
    assert (made.status_code, made.json()["title"]) == (201, "wykład.txt")
    run_queued_jobs()
    assert api.get(url).json()["document_set"][made.json()["id"]]["metadata"]["status"] == "ready"
    refusals = [upload(b"Serce ma cztery jamy."), upload(b""), api.post(url)]
    assert [refusal.json()["error"]["status"] for refusal in refusals] == [409, 400, 400]


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("get", "rooms/7/documents", 404), ("get", "nothing", 404), ("delete", "rooms", 405)],
)
def test_djangos_own_errors_are_json_too(api, method, path, status):
    response = getattr(api, method)(f"/api/v1/{path}")
    assert response.status_code == response.json()["error"]["status"] == status


def test_the_openapi_document_has_every_route_and_no_loose_reference(client):
    document = client.get("/api/v1/openapi.json").json()
    routes = {"/" + re.sub(r"<uuid:(\w+)>", r"{\1}", str(url.pattern)) for url in urlpatterns}
    assert set(document["paths"]) == routes - {"/openapi.json"}
    referenced = set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(document)))
    assert {"Rooms", "RunAgentInput"} <= referenced <= set(document["components"]["schemas"])
