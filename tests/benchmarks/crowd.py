"""Students who talk to a running server as its pages do: a form post and one socket each."""

import asyncio
import json
import re
import time
import uuid
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

from websockets.asyncio.client import connect

CSRF = "c" * 32
_ENROL = """
import json, uuid
from django.test import Client
from resources.access import personal_room
from resources.library.notes import create_note
from wolfmed.accounts.models import User
for _ in range({count}):
    user = User.objects.create_user(uuid.uuid4().hex + "@example.com")
    room, client = personal_room(user), Client()
    create_note(user=user, room=room, title="Serce", content="Serce ma cztery jamy.")
    client.force_login(user)
    print(json.dumps([client.cookies["sessionid"].value, str(room.pk)]))
"""


@dataclass
class Student:
    url: str
    session: str
    room: str

    @property
    def cookie(self):
        return f"sessionid={self.session}; csrftoken={CSRF}"

    def socket(self):
        return connect(
            self.url.replace("http", "ws") + "/ws/jobs/",
            origin=self.url,
            additional_headers={"Cookie": self.cookie},
            open_timeout=60,
            proxy=None,
        )

    async def post(self, path, form):
        """On a bare connection, as an HTTP library would take a tenth of the CPU being measured."""
        address, body = urlsplit(self.url), urlencode(form)
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        writer.write(
            f"POST {path} HTTP/1.1\r\nHost: {address.netloc}\r\nConnection: close\r\n"
            f"Cookie: {self.cookie}\r\nX-CSRFToken: {CSRF}\r\nHX-Request: true\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        response = (await reader.read()).decode()
        writer.close()
        assert response.startswith("HTTP/1.1 200"), response
        return response

    async def ask(self, socket, text):
        """Seconds from submit to the last event. Fails on an error or a lost event."""
        start = time.perf_counter()
        cell = await self.post(f"/rooms/{self.room}/threads/{uuid.uuid4()}/runs/", {"text": text})
        job = re.search(r'data-job="([^"]+)"', cell)[1]
        await socket.send(json.dumps({"job": job}))
        events = []
        while not events or events[-1]["type"] in ("progress", "log"):
            events.append(json.loads(await socket.recv()))
        elapsed = time.perf_counter() - start
        assert events[-1]["type"] == "complete", events[-1]
        assert [event["id"] for event in events] == list(range(1, len(events) + 1))
        return elapsed


def enrol(server, count):
    done = server.manage("shell", "-v0", "-c", _ENROL.format(count=count))
    assert done.returncode == 0, done.stderr
    return [Student(server.url, *json.loads(line)) for line in done.stdout.splitlines()]
