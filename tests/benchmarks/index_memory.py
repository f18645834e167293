"""Peak memory of the server while it indexes the documents that cost the most for their size."""

import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks import harness  # isort: split

from resources.extraction.errors import ExtractionError
from resources.extraction.extract import extract
from resources.extraction.kinds import FileKind
from resources.extraction.result import MAX_BLOCKS, MAX_CHARACTERS
from resources.index.writing import index_document
from resources.search.finding import search
from tests.support.documents import note

MAX_MEGABYTES = 500
RANDOM = random.Random(0)
WORDS = ["".join(RANDOM.choices("abcdeęiklłmnoóprstuwyzż", k=7)) for _ in range(50_000)]


def words(count):
    return " ".join(RANDOM.choices(WORDS, k=count))


def tiny_sections():
    _student, room = harness.make_student()
    headings = "".join(f"{'#' * level} {words(37)}\n" for level in range(1, 6))
    scope = [note(room, headings + "###### ab\ncde\n\n" * 69_000), note(room, "Serce bije.")]
    assert search(scope, "serce") and search(scope, "cde")
    return "searchable"


def imported(lines, times=1):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.md")
        with path.open("w", encoding="utf-8") as file:
            for line in lines:
                file.write(line * times)
        try:
            index_document("note://a", 1, extract(path, FileKind.MARKDOWN))
        except ExtractionError as error:
            return f"refused: {error}"
    return "searchable"


def prose(characters):
    return (f"Oto {words(99)}.\n\n" for _ in range(characters // 800))


CASES = {
    "A 1 MB note of long headings over 69,000 sections": tiny_sections,
    "100 MB of prose": lambda: imported(prose(10**6), times=85),
    "Prose at the limit on characters": lambda: imported(prose(MAX_CHARACTERS - 1000)),
    "A list at both limits": lambda: imported(f"- {words(18)}\n" for _ in range(MAX_BLOCKS)),
}


def measure(name):
    start = time.process_time()
    outcome = CASES[name]()
    own, reader = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    megabytes, seconds = own.ru_maxrss // 1024, time.process_time() - start
    print(f"{name}: {megabytes} MB and {seconds:.1f} s of CPU; {outcome}", flush=True)
    if max(own.ru_maxrss, reader.ru_maxrss) > MAX_MEGABYTES * 1024:
        sys.exit(f"Over {MAX_MEGABYTES} MB. The reader took {reader.ru_maxrss // 1024} MB.")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1])
    else:
        # A process's peak never falls, so each case has its own.
        command = [sys.executable, "-m", __spec__.name]
        sys.exit(max(subprocess.run([*command, name]).returncode for name in CASES))
