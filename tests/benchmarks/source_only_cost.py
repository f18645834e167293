"""CPU time of the study tools with no model, on short notes, long ones and whole textbooks."""

import time
import uuid

from tests.benchmarks.harness import make_student, sample

# isort: split

from django.db import transaction

from resources.index.current import current_documents
from resources.index.writing import copy_document
from resources.models import Document
from tests.support.documents import book
from tests.support.library import add_file, add_note
from tests.support.tools import context_of, dose_lines
from tools.artifacts import artifact_json
from tools.registry import by_command, run_tool

COMMANDS = [
    ("utworz", {"questionCount": 10}),
    ("fiszki", {"count": 10}),
    ("quiz", {}),
    ("podsumuj", {}),
]


def copy_of(room, source):
    copy = book(room, ["."])
    Document.objects.filter(uri=copy.uri).delete()
    with transaction.atomic():
        copy_document(source.uri, copy.uri)
    Document.objects.filter(uri=copy.uri).update(version=copy.version)
    return copy


def measure(label, sources, commands=COMMANDS):
    current_documents(sources)
    figures = []
    for command, arguments in commands:
        # A new student has no earlier items, which would be left out.
        student, room = make_student()
        context = context_of(student, room, *sources, key=f"{label} {command}")
        start = time.process_time()
        outcome = run_tool(by_command(command), context, arguments)
        spent = time.process_time() - start
        items = artifact_json(student, outcome.artifact).get("items")
        made = f" ({len(items)})" if command != "podsumuj" else ""
        figures.append(f"/{command} {spent:.2f} s{made}")
    print(f"{label}: {', '.join(figures)}", flush=True)


def main():
    student, room = make_student()
    for label, lines in [("Warming up", 20), *((f"{n} dose lines", n) for n in (50, 500, 5000))]:
        measure(label, [add_note(student, room, uuid.uuid4().hex, dose_lines(lines))])
    path = sample("textbook/psychologia.pdf")
    textbook = add_file(student, room, path.name, path.read_bytes())
    measure("One textbook", [textbook])
    measure("One textbook, 60 questions", [textbook], [("utworz", {"questionCount": 60})])
    measure("Ten textbooks", [textbook, *(copy_of(room, textbook) for _ in range(9))])


if __name__ == "__main__":
    main()
