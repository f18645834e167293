"""Times indexing and searching: 30,000 textbook passages, and a room of 2,000 small notes."""

import json
import statistics

from tests.benchmarks import harness  # isort: split

import pypdfium2

from resources.extraction.extract import extract
from resources.extraction.kinds import FileKind
from resources.index.writing import index_document
from resources.models import Material, Note, StoredPassage
from resources.registry import list_resources
from resources.search.cache import cache
from resources.search.finding import search, suggest_documents

PASSAGES = 30_000
NOTES = 2000


def read_bare(path):
    for page in pypdfium2.PdfDocument(path):
        page.get_textpage().get_text_range()


def report(name, resources, queries):
    search(resources, queries[0])
    cache.clear()
    cold = harness.seconds(search, resources, queries[0])
    warm = [harness.seconds(search, resources, query) for query in queries]
    suggested = [harness.seconds(suggest_documents, resources, query) for query in queries]
    print(
        f"{name}: cold {cold * 1000:.0f} ms, warm p95 {harness.p95(warm) * 1000:.1f} ms, "
        f"suggestions p95 {harness.p95(suggested) * 1000:.1f} ms, cache {cache.size / 2**20:.0f} MB"
    )


def main():
    path = harness.sample("textbook/psychologia.pdf")
    exam = json.loads(harness.sample("exams/psychologia.json").read_text(encoding="utf-8"))
    queries = [item["data"]["question"] for item in exam]
    book = extract(path, FileKind.PDF)

    student, room = harness.make_student()
    indexing = []
    while StoredPassage.objects.count() < PASSAGES:
        copy = Material.objects.create(
            room=room,
            author=student,
            title=path.name,
            size=0,
            sha256=str(len(indexing)),
            status=Material.Status.READY,
        )
        indexing.append(harness.seconds(index_document, copy.uri, copy.version, book))
    took, bare = statistics.median(indexing), harness.seconds(read_bare, path)
    print(f"Indexing {path.name}: {took:.2f} s, {took / bare:.2f} of bare PDFium's {bare:.2f} s")
    report(f"{StoredPassage.objects.count()} passages", list_resources(student, room), queries)

    student, room = harness.make_student()
    pieces = StoredPassage.objects.order_by("document", "position")
    Note.objects.bulk_create(
        Note(room=room, author=student, title=piece.heading[:100], content=piece.text)
        for piece in pieces[:NOTES]
    )
    notes = list_resources(student, room)
    print(f"Indexing {NOTES} notes on first use: {harness.seconds(search, notes, 'sen'):.1f} s")
    report(f"{NOTES} notes", notes, queries)
    listing = [harness.seconds(list_resources, student, room) for _ in range(20)]
    print(f"Listing those notes beforehand: p95 {harness.p95(listing) * 1000:.1f} ms")


if __name__ == "__main__":
    main()
