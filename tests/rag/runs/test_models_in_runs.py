import pytest

from resources.search.finding import search
from tests.support.asking import sensible_model
from tests.support.library import add_note
from tests.support.people import run_queued_jobs
from tests.support.standin.replies import Failure
from tests.support.tools import facts


@pytest.mark.parametrize("service", ["gemini", "local_model"])
def test_the_page_shows_which_model_answered(ask, two_doses, signed_in, settings, request, service):
    request.getfixturevalue(service).responder = sensible_model
    name = settings.WOLFMED_MODEL
    run = ask("#A Jaka jest dawka?")
    assert run.cited_answer.citations
    settings.WOLFMED_MODEL = "a-later-model"
    assert f"{name}</span>" in signed_in.get(run.thread.get_absolute_url()).text


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("prompt", ["#Leki Czym jest {}?", "#Leki /utworz 1 {}"])
def test_a_run_says_when_search_by_meaning_failed(ask, gemini, settings, student, room, prompt):
    settings.WOLFMED_EMBEDDING_MODEL = "gemini-embedding-2"
    gemini.responder = sensible_model
    search([add_note(student, room, "Leki", " ".join(facts(8)))], "anything")
    run_queued_jobs()
    gemini.embed = lambda text: Failure(400, "Refused.")
    run = ask(prompt.format(facts(1)[0].split()[0]))
    assert run.cited_answer.citations or run.artifacts
    assert any("words alone were used" in entry["message"] for entry in run.log)


@pytest.mark.django_db(transaction=True)
def test_a_small_model_cannot_add_items_without_end(ask, local_model):
    local_model.responder = sensible_model
    assert len(ask("@anatomia-serca.md /utworz 2 /fiszki 2").artifacts) == 2
    bounds = {
        name: field.get("maxItems")
        for request in local_model.requests
        for shape in (request.schema, *request.schema["$defs"].values())
        for name, field in shape["properties"].items()
        if field.get("type") == "array"
    }
    assert bounds["wrong_answers"] == 3
    assert {"questions", "cards", "verdicts"} < bounds.keys() and all(bounds.values())
