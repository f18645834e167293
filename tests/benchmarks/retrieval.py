"""Recall@5 on the PoQuAD sample, through the product's own import and search."""

import json
import tempfile
from pathlib import Path

from tests.benchmarks import harness  # isort: split

from resources.index.documents import passages_of
from resources.library.materials.importing import import_path
from resources.schemes.materials import material_resource
from resources.search.finding import search
from wolfmed.text import fold


def rows(name):
    lines = harness.sample(f"retrieval/{name}").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def imported(path):
    student, room = harness.make_student()
    return material_resource(import_path(user=student, room=room, path=path))


def import_corpus(*, titled):
    """The corpus as one Markdown file, and for each of its passages the number of its source."""
    corpus = rows("corpus.jsonl")
    # The marks after a heading are no words, and tell which row a passage came from.
    marks = [f"{number:b}".translate({48: "·", 49: "•"}) for number in range(len(corpus))]
    sections = (
        f"# {row['title'] * titled} {mark}\n\n{row['text']}\n\n"
        for row, mark in zip(corpus, marks, strict=True)
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "poquad.md")
        path.write_text("".join(sections), encoding="utf-8")
        resource = imported(path)
    number_of = {mark: number for number, mark in enumerate(marks)}
    return resource, [number_of[each.heading.split()[-1]] for each in passages_of(resource)]


def question_halves():
    """Pairs of a question and its passage's number: those used for tuning, and those held out."""
    number_of = {row["_id"]: number for number, row in enumerate(rows("corpus.jsonl"))}
    lines = harness.sample("retrieval/qrels.tsv").read_text().splitlines()[1:]
    answer = {line.split()[0]: number_of[line.split()[1]] for line in lines}
    pairs = [(row["text"], answer[row["_id"]]) for row in rows("queries.jsonl")]
    middle = len(number_of) // 2
    return [[pair for pair in pairs if (pair[1] >= middle) == held] for held in (False, True)]


def report(name, resource, sources, halves, *, spell=str, **options):
    def is_found(question, source):
        hits = search([resource], spell(question), limit=5, **options)
        return source in [sources[hit.passage.position] for hit in hits]

    tuning, held_out = ([is_found(*pair) for pair in half] for half in halves)
    parts = {"all": tuning + held_out, "tuning half": tuning, "held-out half": held_out}
    figures = (f"{part} {sum(found) / len(found):.3f}" for part, found in parts.items())
    print(f"Recall@5, {name} ({len(parts['all'])} questions): {', '.join(figures)}", flush=True)


def main():
    halves = question_halves()
    titled = import_corpus(titled=True)
    report("article titles as headings", *titled, halves)
    report("the same, typed without diacritics", *titled, halves, spell=fold)
    report("text alone", *import_corpus(titled=False), halves)


if __name__ == "__main__":
    main()
