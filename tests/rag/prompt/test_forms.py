import json
import uuid

import pytest

from rag.prompt.forms import prompt_from_post
from tests.support.library import add_note
from wolfmed.errors import UserError


@pytest.fixture
def post(rf, student, room):
    def read(**fields):
        request = rf.post("/", fields)
        request.user = student
        return prompt_from_post(request, room)

    return read


def test_the_form_carries_chips_pins_and_the_submission(post, student, room):
    first, second = (add_note(student, room, "Leki", text) for text in ("Jeden.", "Dwa."))
    sent = uuid.uuid4()
    prompt, submission = post(
        text="@Leki\r\ndawka?",
        chips=json.dumps({"@Leki": first.uri}),
        pin=f"#{second.uri}",
        submission=sent.hex,
    )
    assert (prompt.attached, prompt.picked, submission) == ((first,), (second,), sent)
    assert prompt.text == "@Leki\ndawka?"


@pytest.mark.parametrize("fields", [{"chips": "[1]"}, {"chips": '{"@a": 1}'}, {"submission": "x"}])
def test_a_broken_form_asks_for_a_reload(post, fields):
    with pytest.raises(UserError, match="Reload"):
        post(text="Serce", **fields)
