"""Someone who used a room a moment ago, and has kept its addresses, pins and socket."""

import asyncio
import json

import pytest
from asgiref.sync import async_to_sync, sync_to_async

from progress.events import store
from progress.listening.sockets import JobSocket
from progress.models import Job
from resources.access import access_room, personal_room
from resources.rooms.sharing import remove_member
from tests.support.asking import submit
from tests.support.routes import MEMBERS, ROUTES
from tests.support.sending import send
from tests.support.world import SHARED, build_world


def remove_reader(world):
    remove_member(
        user=world.users["owner"], room_id=world.ids["room"], member_id=world.ids["member"]
    )


def test_warm_caches_and_pins_keep_nothing_open(db):
    world = build_world()
    reader, ids = world.client("reader"), world.ids
    reading = [route for route in ROUTES if route.answers == MEMBERS and route.method == "GET"]
    assert {send(reader, route, ids).status_code for route in reading} == {200, 302}
    picture = f"/source/{ids['material']}/1.webp"
    kept = {"If-None-Match": reader.get(picture)["ETag"]}
    assert reader.get(picture, headers=kept).status_code == 304
    own_room = personal_room(world.users["reader"])
    pin = f"@note://{ids['note']}"
    thread = submit(world.users["reader"], own_room, "Co to?", pins=[pin]).thread
    assert SHARED in reader.get(thread.get_absolute_url()).text

    remove_reader(world)

    assert {send(reader, route, ids).status_code for route in reading} == {404}
    assert reader.get(picture, headers=kept).status_code == 404
    assert SHARED not in reader.get(thread.get_absolute_url()).text
    asked = {"text": "Jaka dawka?", "pin": pin}
    refused = reader.post(f"/rooms/{own_room.pk}/threads/{thread.pk}/runs/", asked)
    assert (refused.status_code, "no longer there" in refused.text) == (400, True)


@pytest.mark.django_db(transaction=True)
def test_an_open_socket_hears_no_more():
    world = build_world(with_files=False)
    reader = world.users["reader"]
    run = submit(reader, access_room(reader, world.ids["room"]), "Jaka dawka?")
    subscribe = {"type": "websocket.receive", "text": json.dumps({"job": str(run.job_id)})}
    store(run.job_id, {"id": 1, "type": "log", "data": {"message": "Reading"}})
    Job.objects.filter(pk=run.job_id).update(last_event=1)

    @async_to_sync
    async def heard():
        incoming, outgoing = asyncio.Queue(), asyncio.Queue()
        scope = {"type": "websocket", "user": reader}
        serving = asyncio.create_task(JobSocket.as_asgi()(scope, incoming.get, outgoing.put))

        async def next_type():
            return json.loads((await outgoing.get())["text"])["type"]

        async with asyncio.timeout(20):
            incoming.put_nowait({"type": "websocket.connect"})
            await outgoing.get()
            incoming.put_nowait(subscribe)
            before = await next_type()
            await sync_to_async(remove_reader)(world)
            ending = await next_type()
            incoming.put_nowait(subscribe)
            again = await next_type()
            incoming.put_nowait({"type": "websocket.disconnect", "code": 1000})
            await serving
        return before, ending, again

    assert heard() in (("log", "error", "missing"), ("log", "missing", "missing"))
