import pytest

from resources.registry import access_resource
from tests.support import tutor
from tests.support.library import add_note
from tests.support.tools import Faulty, context_of, facts, shown
from tools.artifacts import artifact_json
from tools.registry import by_command, run_tool
from wolfmed.errors import UserError


@pytest.fixture
def chapter():
    return access_resource(None, "docs://anatomia-serca.md")


@pytest.fixture
def use(student, room):
    def use(command, *attached, request="", key="run", **arguments):
        context = context_of(student, room, *attached, request=request, key=key)
        outcome = run_tool(by_command(command), context, arguments)
        return outcome, artifact_json(student, outcome.artifact)

    return use


@pytest.fixture
def model(gemini):
    gemini.responder = tutor.tutor
    return gemini


def test_a_test_is_saved_as_asked_for(use, model, chapter):
    outcome, made = use("utworz", chapter, questionCount=5.0, options=5, category="anatomia")
    assert (made["type"], len(made["items"])) == ("test", 5) and "5 questions" in outcome.summary
    for item in made["items"]:
        (key,) = [answer["option"] for answer in item["data"]["answers"] if answer["isCorrect"]]
        assert key in item["source"]["quote"] and item["source"]["uri"] == chapter.uri
        assert (len(item["data"]["answers"]), item["meta"]["category"]) == (5, "anatomia")


def test_a_count_in_the_request_is_used_when_no_argument_gives_one(use, model, chapter):
    assert len(use("utworz", chapter, request="zrób 7 trudnych pytań")[1]["items"]) == 7


@pytest.mark.parametrize("arguments", [{"questionCount": 10**6}, {"difficulty": ["hard"]}])
def test_a_models_bad_arguments_cost_no_request(use, model, chapter, arguments):
    with pytest.raises(UserError):
        use("utworz", chapter, **arguments)
    assert model.requests == []


def test_a_repeated_call_saves_once_and_a_new_one_asks_anew(use, model, chapter):
    first, again, second = (use("quiz", chapter, key=key)[1] for key in "aab")
    assert first == again and first["id"] != second["id"]
    assert len({item["data"]["question"] for item in first["items"] + second["items"]}) == 6


def test_cards_draw_on_every_attached_file(use, model, chapter, student, room):
    note = add_note(student, room, "Płuca", " ".join(facts(8)))
    _outcome, made = use("flashcards", chapter, note, request="compare heart and lungs", count=6)
    assert {item["source"]["uri"] for item in made["items"]} == {chapter.uri, note.uri}
    assert len(made["items"]) == 6


def test_the_cell_says_what_was_rejected_and_why(use, model, chapter, student, stranger):
    model.responder = Faulty()
    outcome, made = use("utworz", chapter, questionCount=20)
    html = shown(student, outcome.artifact)[outcome.artifact]
    assert f"rejected {sum(made['rejected'].values())} drafts" in html
    assert "would be right too often" in html
    assert "has been deleted" in shown(stranger, outcome.artifact)[outcome.artifact]


@pytest.mark.parametrize("command", ["quiz", "fiszki"])
def test_an_unsourced_result_is_marked_in_its_cell(use, model, student, command):
    outcome, _made = use(command, topic="fotosynteza")
    assert "No source to check" in shown(student, outcome.artifact)[outcome.artifact]


def test_with_no_model_and_no_source_the_student_is_told_what_to_do(use):
    with pytest.raises(UserError, match="Nothing in this room covers “fotosynteza”"):
        use("utworz", request="fotosynteza")
