import pytest

from rag.prompt.resolving import resolve_prompt
from rag.source_only.intents import commands_in_words


@pytest.mark.parametrize(
    ("request_text", "makes_a_test"),
    [
        ("Napisz jak wykonać test Coombsa", False),
        ("Napisz odpowiedź na pytanie: ile jam ma serce?", False),
        ("How do I make a test for glucose?", False),
        ("Wyjaśnij, jak bije serce i zrób test", True),
        ("What is the heart? Make a test.", True),
    ],
)
def test_a_question_about_a_test_is_not_an_order_to_make_one(request_text, makes_a_test):
    assert bool(commands_in_words(request_text)) is makes_a_test


def test_a_reference_and_a_count_hold_however_they_are_spaced(student, room):
    text = "Czym jest wdech?@oddychanie.md /utworz\xa05"
    prompt = resolve_prompt(user=student, room=room, text=text)
    assert [resource.uri for resource in prompt.attached] == ["docs://oddychanie.md"]
    assert prompt.commands[0].arguments == {"questionCount": 5}
