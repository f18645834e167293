"""The prompt cell's suggestions in a room of 2,000 resources, as whole requests on the server."""

# ruff: noqa: I001

from tests.benchmarks.harness import make_student, p95, seconds

import random
import re
import statistics

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from rag.prompt.resolving import resolve_prompt
from resources.extraction.result import Extraction
from resources.blocks.stored_text import page_from_text
from resources.index.writing import index_document
from resources.models import Material, Note
from resources.schemes.previews import preview_of
from resources.schemes.course_docs import SAMPLES_DIR

REQUESTS = 100
# The longest prompt allowed, all of it things that the parser must look at.
SIGNS = "#1 /a b=" * 1000


def fill_room(size, words, chance):
    """Half notes and half materials, named and written with the sample chapters' words."""
    student, room = make_student()

    def item(suffix):
        title = " ".join(chance.choices(words, k=3)).capitalize() + suffix
        text = " ".join(chance.choices(words, k=80))
        return {"room": room, "author": student, "title": title, "preview": preview_of(text)}

    notes = [item("") for _ in range(size // 2)]
    Note.objects.bulk_create(Note(**note, content=note["preview"]) for note in notes)
    materials = Material.objects.bulk_create(
        Material(**item(".pdf"), kind="pdf", size=1, sha256=str(number), status="ready")
        for number in range(size // 2)
    )
    for material in materials:
        index_document(
            material.uri, material.version, Extraction([page_from_text(material.preview)])
        )
    return student, room


def report(name, action):
    action()
    with CaptureQueriesContext(connection) as captured:
        action()
    queries = len(captured)
    times = [1000 * seconds(action) for _ in range(REQUESTS)]
    print(
        f"  {name:<26} median {statistics.median(times):5.1f} ms"
        f"   p95 {p95(times):5.1f} ms   {queries} queries"
    )


def measure(size, words):
    chance = random.Random(1)
    student, room = fill_room(size, words, chance)
    client = Client(headers={"host": "localhost"})
    client.force_login(student)

    def options(sign, query):
        url = reverse("prompt_options", args=[room.pk])
        assert client.get(url, {"sign": sign, "query": query}).status_code == 200

    def fitting():
        text = " ".join(chance.choices(words, k=4))
        url = reverse("prompt_fitting", args=[room.pk])
        assert client.post(url, {"text": text}).status_code == 200

    print(f"{size} resources on {connection.vendor}")
    report("@, whole list", lambda: options("@", ""))
    report("@, filtered", lambda: options("@", chance.choice(words)[: chance.randint(1, 6)]))
    report("#, whole list", lambda: options("#", ""))
    report("documents that fit", fitting)
    report("8,000-character prompt", lambda: resolve_prompt(user=student, room=room, text=SIGNS))


if __name__ == "__main__":
    chapters = " ".join(
        path.read_text(encoding="utf-8") for path in sorted(SAMPLES_DIR.glob("*.md"))
    )
    for size in (20, 2000):
        measure(size, sorted(set(re.findall(r"[^\W\d_]{4,}", chapters.lower()))))
