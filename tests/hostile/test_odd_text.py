"""What a database or UTF-8 cannot hold gets an answer in every field, and never a crash."""

import json

import pytest
from django.test import Client

from tests.hostile.spoiling import with_added
from tests.support import asking
from tests.support.library import add_note
from tests.support.people import client_of, run_queued_jobs
from tests.support.routes import ROUTES, RUN_INPUT
from tests.support.sending import File, Json, filled, send, undone
from tests.support.standin import replies
from tests.support.tools import facts
from tests.support.world import build_world
from wolfmed.accounts.models import User

ODD = "a\0b\ud800c"
HUGE_NUMBER = "9" * 30


def send_odd(client, route, ids, name, text):
    """A client may name its own character set, and UTF-7 can spell half a surrogate pair."""
    fields = filled(route.fields, ids) | {name: text}
    encoded = {
        key: value.encode("utf-7") if isinstance(value, str) else value
        for key, value in fields.items()
    }
    return post_or_get(client, route.method, route.address(ids), encoded)


def post_or_get(client, method, address, fields):
    with undone():
        if method == "GET":
            return client.get(address, fields, CONTENT_TYPE="text/plain; charset=utf-7")
        parts = [
            b'--x\r\nContent-Disposition: form-data; name="%b"\r\n\r\n%b\r\n'
            % (key.encode(), value)
            for key, value in fields.items()
        ]
        body = b"".join([*parts, b"--x--\r\n"])
        return client.generic(
            "POST", address, body, "multipart/form-data; boundary=x; charset=utf-7"
        )


def test_no_field_of_any_route_can_crash_it(db):
    world = build_world()
    owner, ids, crashes = world.client("owner"), world.ids, []
    for route in (each for each in ROUTES if not isinstance(each.fields, Json)):
        for name, valid in filled(route.fields, ids).items():
            if isinstance(valid, File):
                odd_file = File(f"\0{valid.name}", f"{valid.text}{ODD}")
                responses = [send(owner, route, ids, **{name: odd_file})]
            else:
                texts = (f"{valid}\0x", f"{valid}\ud800", HUGE_NUMBER)
                responses = [send_odd(owner, route, ids, name, text) for text in texts]
            crashes += [
                f"{route.request} {name}: {response.exc_info[1]!r}"
                for response in responses
                if response.status_code >= 500
            ]
    assert not crashes, "\n".join(crashes)


def test_no_part_of_an_address_can_crash_it(db):
    world = build_world(with_files=False)
    owner = world.client("owner")
    for address in (
        "POST /rooms/{room}/members/%s/remove/",
        "POST /study/attempts/{attempt}/%s/",
        "POST /study/tests/{test}/quiz/%s/",
        "GET /source/cite/%s/",
        "GET /source/?uri=docs://%s.md",
        "GET /join/%s/",
    ):
        for part in (HUGE_NUMBER, "a%00b", "%ED%A0%80", "a" * 5000):
            method, path = (address % part).format(**world.ids).split()
            assert owner.generic(method, path).status_code in (400, 404), path


@pytest.mark.parametrize("text", ["a\0b@example.com", "a\ud800@example.com"])
def test_signing_in_and_the_admin_take_it_too(db, text):
    staff = client_of(User.objects.create_superuser("staff@example.com", "x"))
    fields = dict.fromkeys(
        ("login", "username", "email", "password", "password1", "next", "q"), text.encode("utf-7")
    )
    for address in ("accounts/login", "accounts/signup", "accounts/password/reset", "admin/login"):
        assert post_or_get(Client(), "POST", f"/{address}/", fields).status_code < 500
    assert post_or_get(staff, "GET", "/admin/rag/run/", {"q": fields["q"]}).status_code < 500


@pytest.mark.parametrize("text", ["a\0b", "a\ud800b"])
def test_json_takes_it_too(signed_in, room, text):
    threads = f"/api/v1/rooms/{room.pk}/agui"
    for changed in (
        {"messages": [{"id": text, "role": "user", "content": f"Co to {text}?"}]},
        {"state": {"filter_documents": {"document_ids": [text]}}},
    ):
        made = signed_in.post(threads).json()
        address = f"{threads}/{made['thread_id']}/{next(iter(made['runs']))}"
        assert signed_in.post(address, RUN_INPUT | changed, "application/json").status_code < 500
    form = {"text": "@x Co to?", "chips": json.dumps({"@x": f"docs://{text}", text: text})}
    address = f"/rooms/{room.pk}/threads/{made['thread_id']}/runs/"
    assert signed_in.post(address, form).status_code == 400
    run_queued_jobs()
    assert not room.threads.filter(runs__status="failed")


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("provider", ["gemini", "local_model"])
@pytest.mark.parametrize("prompt", ["Co to?", "/quiz 2", "/podsumuj", "/tlumacz"])
def test_a_model_may_write_it(request, student, room, signed_in, provider, prompt):
    add_note(student, room, "Fakty", " ".join(facts(8)))

    def model(asked):
        if reply := asking.tutor(asked):
            return with_added(reply, ODD)
        return ODD if asked.tool_results else replies.call("search", query=ODD)

    request.getfixturevalue(provider).responder = model
    run = asking.ask(student, room, f"{prompt} @Fakty")
    assert run.status == "done", run.error
    assert signed_in.get(run.thread.get_absolute_url()).status_code == 200
