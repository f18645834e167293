"""Extraction of the textbook against bare PDFium, and at five times its pages."""

import os
import resource
import tempfile
import time
from pathlib import Path

import django
import pypdfium2

from resources.extraction.extract import extract
from resources.extraction.kinds import FileKind
from tests.support.needs import SHARED_DATA

BOOK = SHARED_DATA / "textbook" / "psychologia.pdf"
ROUNDS = 3


def bare(path):
    with pypdfium2.PdfDocument(path) as document:
        for page in document:
            page.get_textpage().get_text_range()
            page.close()


def ours(path):
    extract(path, FileKind.PDF)


def measure(function, path):
    """Seconds on the clock, and of CPU time with the children's."""
    started, before = time.perf_counter(), sum(os.times()[:4])
    function(path)
    return time.perf_counter() - started, sum(os.times()[:4]) - before


def main():
    if not BOOK.exists():
        raise SystemExit(f"The sample textbook is absent: {BOOK}")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()

    ours(BOOK)
    own, child = (
        resource.getrusage(who).ru_maxrss / 1024
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    print(f"Peak memory: {own:.0f} MB here, and at most {child:.0f} MB in each of two children")

    rounds = [(*measure(ours, BOOK), *measure(bare, BOOK)) for _ in range(ROUNDS)]
    wall, cpu, bare_wall, bare_cpu = map(min, zip(*rounds, strict=True))
    print(f"Bare PDFium, best of {ROUNDS}: {bare_wall:.2f} s, {bare_cpu:.2f} s of CPU")
    print(f"Extraction: {wall:.2f} s ({wall / bare_wall:.2f}x), ", end="")
    print(f"{cpu:.2f} s of CPU ({cpu / bare_cpu:.2f}x)")

    with tempfile.TemporaryDirectory() as folder:
        longer = Path(folder) / "longer.pdf"
        with pypdfium2.PdfDocument.new() as copy, pypdfium2.PdfDocument(BOOK) as book:
            for _ in range(5):
                copy.import_pages(book)
            copy.save(longer)
        long_wall, long_cpu = measure(ours, longer)
    print(f"Five times the pages: {long_wall / wall:.1f}x the time, {long_cpu / cpu:.1f}x the CPU")


if __name__ == "__main__":
    main()
