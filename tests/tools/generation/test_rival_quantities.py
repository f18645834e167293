import json

import pytest

from tests.support import tutor
from tests.support.library import add_note
from tests.support.tools import context_of, sent
from tools.artifacts import artifact_json
from tools.registry import by_command, run_tool

DOSES = "Dorośli przyjmują 500–1000 mg leku, a dzieci 250 mg. Lek popija się wodą."
TRUTH = {
    "Ile leku przyjmują dorośli?": "500–1000 mg",
    "Ile leku przyjmują dzieci?": "250 mg",
    "Jak dawkuje się lek według wieku?": "dorośli 500–1000 mg, dzieci 250 mg",
}
PLAIN = ("Czym popija się lek?", "wodą", "Lek popija się wodą.")


def delivered(gemini, student, room, *cards):
    def respond(request):
        if tutor.kind_of(request) == "cards":
            written = [{"passage": "P1", "front": f, "back": b, "quote": q} for f, b, q in cards]
            return {"cards": written}
        verdicts = [
            {"number": question["number"], "answer": letter, "also_defensible": []}
            for question in json.loads(request.prompt)["questions"]
            for letter, option in question["options"].items()
            if option == TRUTH[question["question"]]
        ]
        return {"verdicts": verdicts}

    gemini.responder = respond
    context = context_of(student, room, add_note(student, room, "Lek", DOSES))
    outcome = run_tool(by_command("fiszki"), context, {"count": len(cards)})
    return {card["back"] for card in artifact_json(student, outcome.artifact)["items"]}


@pytest.mark.parametrize(
    ("front", "back", "quote"),
    [
        ("Ile leku przyjmują dzieci?", "500–1000 mg", DOSES),
        ("Ile leku przyjmują dorośli?", "250 mg", "leku, a dzieci 250 mg"),
        ("Jak dawkuje się lek według wieku?", "dorośli 250 mg, dzieci 500–1000 mg", DOSES),
    ],
)
def test_another_patients_dose_never_reaches_a_card(gemini, student, room, front, back, quote):
    assert delivered(gemini, student, room, (front, back, quote), PLAIN) == {"wodą"}


@pytest.mark.parametrize("front", TRUTH)
def test_the_right_dose_is_kept(gemini, student, room, front):
    assert delivered(gemini, student, room, (front, TRUTH[front], DOSES)) == {TRUTH[front]}


def test_cards_with_no_rival_quantity_cost_no_second_request(gemini, student, room):
    delivered(gemini, student, room, PLAIN)
    assert sent(gemini, "verdicts") == []
