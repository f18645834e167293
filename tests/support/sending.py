"""Sends a line of the table of routes, and undoes whatever it changed."""

import json
from contextlib import contextmanager
from io import BytesIO
from typing import NamedTuple
from urllib.parse import urlencode
from zipfile import ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction


class File(NamedTuple):
    name: str
    text: str


class Json(dict):
    """Fields that are sent as a JSON body."""


class Route(NamedTuple):
    # A method and an address, in which {name} is one of the world's ids.
    request: str
    # What the owner, an editor, a reader, a stranger and someone signed out get.
    answers: tuple
    # A query or a form that is valid.
    fields: dict = {}

    @property
    def method(self):
        return self.request.split()[0]

    def address(self, ids):
        return self.request.split()[1].format(**ids)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def filled(fields, ids):
    return {
        name: value.format(**ids) if isinstance(value, str) else value
        for name, value in fields.items()
    }


def send(client, route, ids, **options):
    with undone():
        return send_and_keep(client, route, ids, **options)


def send_and_keep(client, route, ids, *, htmx=False, **changed):
    address, fields = route.address(ids), filled(route.fields, ids) | changed
    headers = {"HX-Request": "true"} if htmx else {}
    # A message left by the last request would show on this page.
    client.cookies.pop("messages", None)
    if route.method == "GET":
        return client.get(f"{address}?{urlencode(fields, doseq=True)}", headers=headers)
    if isinstance(route.fields, Json):
        return client.post(address, json.dumps(fields), "application/json", headers=headers)
    form = {
        name: SimpleUploadedFile(value.name, value.text.encode(errors="surrogatepass"))
        if isinstance(value, File)
        else value
        for name, value in fields.items()
    }
    return client.post(address, form, headers=headers)


def text_of(response):
    """Nothing for a stream of events, which has tests of its own."""
    if response.streaming and response.is_async:
        return ""
    body = response.getvalue()
    if body.startswith(b"PK"):
        with ZipFile(BytesIO(body)) as archive:
            body = b"".join(map(archive.read, archive.namelist()))
    return body.decode(errors="replace")
