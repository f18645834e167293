import json

import pytest
from django.db import connection
from django.urls import reverse

from rag.models import Run
from rag.results import result_json
from rag.runs.draft import Draft
from rag.runs.starting import stop_run
from tests.support.asking import ask
from tests.support.library import add_note
from tests.support.standin import replies
from tests.support.tutor import tutor

pytestmark = pytest.mark.django_db(transaction=True)

NOTE = "# Alfa\n\nLek czasem wywołuje kaszel.\nPodaje się 0,5 ml/kg roztworu.\n\nTajny akapit."
QUOTE = "[[1: Lek czasem wywołuje kaszel]]"
ANSWER = f"## Skutki\n\nAlfa może wywołać kaszel. {QUOTE} Alfa zawsze wywołuje kaszel. {QUOTE}"


@pytest.fixture
def answered(gemini, student, room):
    add_note(student, room, "Leki", NOTE)

    def run(*script, prompt="@Leki Jakie są skutki?"):
        gemini.script(*script)
        return ask(student, room, prompt)

    return run


def statuses(run):
    return [each["status"] for each in result_json(run.thread.owner, run)["citations"]]


def test_one_quote_supports_a_true_claim_and_not_a_false_one(answered, gemini, client, student):
    gemini.reader = replies.reading("zawsze", difference="Źródło mówi <b>czasem</b>.")
    run = answered(ANSWER)
    assert statuses(run) == ["supported", "doubted"]
    assert run.cited_answer.plain.endswith("kaszel. [2] [unconfirmed]")
    client.force_login(student)
    page = client.get(reverse("thread", args=[run.thread_id])).text
    assert "<p>Źródło mówi &lt;b&gt;czasem&lt;/b&gt;.</p>" in page


def test_one_request_sees_only_the_claims_and_their_quotes_with_subjects(answered, gemini):
    run = answered(ANSWER)
    [request] = gemini.readings
    first, second = json.loads(request.prompt)["claims"]
    assert first["claim"] == "Alfa może wywołać kaszel."
    assert first["quotes"] == [{"subject": "Leki › Alfa", "text": "Lek czasem wywołuje kaszel."}]
    assert second["context"].endswith("Jakie są skutki?\nAlfa może wywołać kaszel.")
    assert second["headings"] == ["Skutki"] and "`headings`" in request.text
    assert "Tajny" not in request.text and not request.tools
    assert run.requests == 2


def test_the_answer_is_shown_as_unchecked_before_it_is_judged(answered, monkeypatch):
    shown, show = [], Draft.show

    def note(draft, answer, **options):
        shown.append([each.status for each in answer.citations])
        show(draft, answer, **options)

    monkeypatch.setattr(Draft, "show", note)
    answered(ANSWER)
    assert shown[-2:] == [["unchecked"] * 2, ["supported"] * 2]


@pytest.mark.parametrize("reply", [replies.http_error(400), replies.daily_quota(), "Tak."])
def test_a_failed_reading_leaves_the_answer_with_nothing_supported(answered, gemini, reply):
    gemini.reader = reply
    run = answered(ANSWER)
    assert (run.status, statuses(run)) == (Run.Status.DONE, ["unchecked"] * 2)
    assert "could not be checked" in run.notices[0]


@pytest.mark.parametrize(
    ("numbers", "difference"),
    [([1], ""), ([0, 1], ""), ([1, 1], ""), ([1, 2, 3], ""), ([1, 2], "Źródło mówi „czasem”.")],
)
def test_a_reply_that_is_miscounted_or_at_odds_with_itself_supports_nothing(
    answered, gemini, numbers, difference
):
    proved = {"difference": difference, "verdict": "proved"}
    gemini.reader = {"readings": [{"number": number, **proved} for number in numbers]}
    run = answered(ANSWER)
    assert statuses(run) == ["unchecked"] * 2 and "left unchecked" in run.notices[0]


def test_a_translation_of_the_last_answer_keeps_its_warnings(answered, gemini, student, room):
    thread = answered(f"Alfa nie wywołuje kaszlu. {QUOTE}").thread
    gemini.responder = tutor
    ask(student, room, "/tlumacz", thread=thread)
    assert "kaszlu. [unconfirmed]" in gemini.requests[-1].prompt


def test_an_allowance_used_up_by_the_answer_supports_nothing(answered, ledger, settings):
    settings.WOLFMED_MAX_STUDENT_REQUESTS = 1
    run = answered(ANSWER)
    assert statuses(run) == ["unchecked"] * 2 and "could not be checked" in run.notices[0]


def test_a_run_stopped_before_its_reading_ends_supports_nothing(answered, gemini):
    def stop_then_hang(request):
        stop_run(Run.objects.get())
        connection.close()
        return replies.hang()

    gemini.reader = stop_then_hang
    run = answered(ANSWER)
    assert (run.status, statuses(run)) == ("stopped", ["unchecked"] * 2)


def test_a_reading_cannot_lift_a_doubt_of_codes(answered, gemini):
    assert statuses(answered(f"Alfa nie wywołuje kaszlu. {QUOTE}")) == ["doubted"]
    assert not gemini.readings


def test_a_calculated_dose_is_supported_with_its_working(answered, gemini):
    run = answered(
        replies.call("calculate", expression="0,5 ml/kg + 70 kg"),
        replies.call("calculate", expression="0,5 ml/kg * 70 kg"),
        lambda request: (
            f"{request.tool_results[0]['output']['working']}. [[1: Podaje się 0,5 ml/kg roztworu]]"
        ),
        prompt="@Leki Ile dla 70 kg?",
    )
    assert "units do not agree" in gemini.requests[1].tool_results[0]["error"]
    assert (run.cited_answer.plain, statuses(run)) == (
        "0,5 ml/kg × 70 kg = 35 ml. [1]",
        ["supported"],
    )
