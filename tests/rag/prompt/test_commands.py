import random
from itertools import pairwise

import pytest

from rag.prompt.resolving import resolve_prompt
from tests.support.library import add_note
from wolfmed.errors import UserError


@pytest.fixture
def resolve(student, room):
    add_note(student, room, "Leki", "Dawka wynosi 7 mg.")
    return lambda text: resolve_prompt(user=student, room=room, text=text)


@pytest.mark.parametrize(
    ("text", "arguments", "request_"),
    [
        ("What is the heart? /utworz count=5", {"questionCount": 5}, "What is the heart?"),
        ("@Leki /utworz 20", {"questionCount": 20}, ""),
        ("/UTWÓRZ @Leki 20, hard", {"questionCount": 20, "difficulty": "hard"}, ""),
        ("/utworz o 4 jamach serca count = 5.", {"questionCount": 5}, "o 4 jamach serca."),
        ("count=5 /utworz", {"questionCount": 5}, ""),
        ('/utworz category="układ krążenia" serce', {"category": "układ krążenia"}, "serce"),
        ("/utworz gdy pH=7,4", {}, "gdy pH=7,4"),
        ("/utworz 5 mg morfiny", {}, "5 mg morfiny"),
        ("/utworz\n1. Serce\n2. Płuca", {}, "1. Serce\n2. Płuca"),
        ("/utworz /utworz", {}, ""),
    ],
)
def test_a_command_keeps_only_what_was_typed(resolve, text, arguments, request_):
    prompt = resolve(text)
    [command] = prompt.commands
    assert (command.tool.function, command.arguments) == ("utworz_test", arguments)
    assert prompt.request == request_


@pytest.mark.parametrize(
    ("text", "pages", "chapter"),
    [
        ("Streść pages=10-25.", "10-25", ""),
        ("strony=10 – 25, 30-31 Streść.", "10 – 25, 30-31", ""),
        ("Streść /utworz pages=3 5.", "3", ""),
        ("Streść rozdział=„Układ krążenia”.", "", "Układ krążenia"),
        ("Streść (chapter=3).", "", "3"),
    ],
)
def test_pages_and_chapters_are_read_anywhere(resolve, text, pages, chapter):
    prompt = resolve(text)
    assert (prompt.pages, prompt.chapter, prompt.question) == (pages, chapter, "Streść.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "Write a question"),
        ("pages=3", "Write a question"),
        ("Serce /utwroz", "Did you mean /utworz"),
        ("Rozdział 5 /utwroz", "Did you mean /utworz"),
        ("/pomocy", "The commands are: .*/utworz"),
        ("/utworz count=dużo", "whole number"),
        ("/utworz 5000", "200"),
        ("/utworz cuont=5", "does not take"),
        ("/utworz count=", "needs a value"),
        ('Streść chapter="Układ', "needs a value"),
        ("Streść pages=1 strony=2", "twice"),
    ],
)
def test_a_mistake_is_explained(resolve, text, message):
    with pytest.raises(UserError, match=message):
        resolve(text)


def test_any_text_is_explained_or_split_without_losing_a_word(resolve):
    chance = random.Random(7)
    pieces = [*'@#/="„”()., \n\x00İ🫀', " ", " ", " ", "@Leki", "#leki", "/utworz", "20", "pages=3"]
    pieces += ["note://", "count=", " żyła ", " żyła "]
    accepted = 0
    for _ in range(400):
        try:
            prompt = resolve("".join(chance.choices(pieces, k=chance.randint(1, 12))))
        except UserError:
            continue
        accepted += 1
        edges = [0, *(edge for span in prompt.spans for edge in span[:2]), len(prompt.text)]
        assert all(a <= b for a, b in pairwise(edges))
        outside = "".join(prompt.text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
        assert [c for c in prompt.request if c.isalnum()] == [c for c in outside if c.isalnum()]
        assert bool(prompt.picked) == any(span.kind == "picked" for span in prompt.spans)
    assert accepted > 200
