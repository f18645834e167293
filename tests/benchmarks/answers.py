"""Source-only answers to students' questions: the sample notes, then real files.

The real files are named in data/questions.toml. Clone each repository to OWNER/NAME in one folder,
and give that folder as STUDENT_FILES. The arguments `notes`, `tuning` and `held-out` print that
part's failures; with `tuning`, the held-out half is not run.
"""

import os
import re
import statistics
import sys
import time
import tomllib
from collections import Counter
from pathlib import Path

from tests.benchmarks import harness  # isort: split

from rag.source_only.answering import excerpt_answer
from rag.source_only.drawing import HEADING
from resources.library.materials.importing import import_path
from resources.registry import list_resources
from resources.scope import Scope
from tests.support.documents import note
from wolfmed.text import fold

DATA = tomllib.loads((Path(__file__).parent / "data/questions.toml").read_text(encoding="utf-8"))


def scope_with(paths):
    student, room = harness.make_student()
    for path in dict.fromkeys(paths):
        if path.suffix != ".md":
            import_path(user=student, room=room, path=path)
        elif text := path.read_text(encoding="utf-8"):
            note(room, text, path.stem)
    return Scope(room=room, searchable=tuple(list_resources(student, room)))


def plain(text):
    return " ".join(fold(re.sub(r"\\|\*\*", "", text)).split())


def holds(text, facts):
    return all(plain(fact) in plain(text) for fact in facts.split(";"))


def ask(scope, thread):
    *earlier, question = thread.split(" >> ")
    answer = excerpt_answer(scope, {}, question, earlier, log=lambda line: None)
    return answer, answer.words.split(f"\n\n{HEADING}")


def judge(scope, thread, facts, subject):
    """Returns the answer, and whether it holds the facts, has them first, and loses a subject."""
    answer, (lead, *excerpts) = ask(scope, thread)
    if facts == "-":
        is_right = holds(lead, subject) and not excerpts
        return answer, is_right, is_right, False
    is_held = holds("\n".join(excerpts), facts)
    # A comparison has no subject here, and its first excerpt is one for each side.
    is_first = holds("\n".join(excerpts[: 1 if subject else 2]), facts)
    quantities = [fact for fact in facts.split(";") if re.search(r"\d", fact)]
    shown = [each for each in excerpts if any(holds(each, fact) for fact in quantities)]
    return answer, is_held, is_first, bool(shown) and not any(holds(e, subject) for e in shown)


def sample_notes():
    folder = harness.sample("notes")
    scope = scope_with(path for path in sorted(folder.iterdir()) if path.suffix != ".tsv")
    rows = [line.split("\t") for line in (folder / "questions.tsv").read_text().splitlines()[1:]]
    right = 0
    for question, facts, strangers in rows:
        answer, (_lead, *excerpts) = ask(scope, question)
        facts = re.sub(r"\(.*\)", "", facts)
        # Another subject's words may not be in the first excerpt or, with no fact to give, in any.
        first = "".join(excerpts[: 1 if facts else None])
        is_clean = not any(holds(first, each) for each in strangers.split(";") if each)
        right += (is_right := is_clean and holds(first, facts))
        if not is_right and "notes" in sys.argv:
            print(f"\n>>>>> {question}\n{answer.plain}")
    print(f"Sample notes: {right} of {len(rows)} right in the first excerpt", flush=True)


def real_files(root, halves):
    def path_of(entry):
        return root / entry["repository"] / entry["path"]

    # The author of the competing folders has a room alone, and the others share one.
    crowded = {entry["repository"] for entry in DATA["folder"]}
    rivals = [path for entry in DATA["folder"] for path in sorted(path_of(entry).glob("*.md"))]
    scopes = {
        is_crowded: scope_with(
            [
                path_of(each)
                for each in DATA["file"]
                if (each["repository"] in crowded) == is_crowded
            ]
            + rivals * is_crowded
        )
        for is_crowded in (True, False)
    }
    for half in halves:
        counts, lengths, times = Counter(), [], []
        for entry in (each for each in DATA["file"] if each["half"] == half):
            for question in entry["questions"]:
                start = time.process_time()
                answer, held, first, bare = judge(scopes[entry["repository"] in crowded], *question)
                times.append(time.process_time() - start)
                lengths.append(len(answer.plain))
                counts.update(held=held, first=first, bare=bare)
                if half in sys.argv and (bare or not first):
                    print(f"\n>>>>> {question} held={held} bare={bare}\n{answer.plain}")
        print(
            f"{half}: of {len(lengths)} answers {counts['held']} hold the fact, {counts['first']} "
            f"in the first excerpt, and {counts['bare']} show its quantity without its subject. "
            f"Median {statistics.median(lengths):.0f} characters, longest {max(lengths)}; "
            f"median {statistics.median(times) * 1000:.0f} ms of CPU",
            flush=True,
        )


def main():
    sample_notes()
    if root := os.environ.get("STUDENT_FILES"):
        real_files(Path(root), ["tuning"] if "tuning" in sys.argv else ["tuning", "held-out"])
    else:
        print("STUDENT_FILES is not set, so the real files are left out.")


if __name__ == "__main__":
    main()
