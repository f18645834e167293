import json
import re
from datetime import timedelta
from io import StringIO
from pathlib import Path

import pytest
from django.apps import apps
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.utils import timezone

from tests.support.asking import cited_answer, sensible_model
from tests.support.standin import replies
from tests.support.tools import Faulty, facts
from wolfmed.accounts.models import User

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def lecture(tmp_path):
    sections = (f"# Część {n}\n\n{' '.join(facts(12, 12 * n))}\n\n" for n in range(8))
    path = tmp_path / "wykład.md"
    path.write_text("".join(sections))
    return path


def evaluate(*arguments):
    out = StringIO()
    call_command("evaluate_model", "--quotes", "2", *map(str, arguments), stdout=out)
    return out.getvalue()


def everything_stored():
    rows = {model: model.objects.count() for model in apps.get_models()}
    return rows, [path for path in Path(default_storage.location).rglob("*") if path.is_file()]


def test_a_good_model_scores_well_and_leaves_nothing(gemini, lecture, student, room):
    gemini.responder = sensible_model
    before = everything_stored()
    result = json.loads(evaluate(lecture, "--questions", 10, "--answers", 3, "--json"))
    questions, answers = result["questions"], result["answers"]
    assert questions["delivered"] == 10
    assert [questions["passed"][check] for check in ("form", "quote", "second_reading")] == [1] * 3
    assert (answers["with_a_citation"], answers["verified"], answers["share_verified"]) == (3, 3, 1)
    requests = sum(result[part]["requests"] for part in ("questions", "answers", "claims"))
    assert requests == len(gemini.requests + gemini.readings)
    assert everything_stored() == before


def test_a_faulty_model_loses_for_each_kind_of_fault(local_model, lecture):
    writes_questions = Faulty()

    def careless(request):
        if request.schema:
            return writes_questions(request)
        true = cited_answer(request)
        marker = true[true.index("[[") :]
        invented, wrong_dose = "Tak jest. [[1: tego zdania nie ma w źródle]]", "Podaje się 5 mg."
        return f"{true} {invented} {wrong_dose} {marker} Oraz tak. [7]"

    local_model.responder = careless
    result = json.loads(evaluate(lecture, "--questions", 40, "--answers", 2, "--json"))
    assert (result["answers"]["claims"], result["answers"]["share_verified"]) == (8, 0.25)
    assert result["questions"]["passed"]["quote"] < 1
    assert result["questions"]["passed"]["second_reading"] < 1


def test_a_model_that_only_rambles_gets_a_report_and_no_credit(local_model, lecture):
    local_model.responder = lambda request: "Serce serce serce."
    rows = evaluate(lecture, "--questions", 2, "--answers", 2)
    assert re.search(r"Questions delivered +0/2\n", rows)
    assert re.search(r"Answers with a citation +0/2\nCitations verified +– \(0/0\)\n", rows)
    assert re.search(rf"Requests +{len(local_model.requests + local_model.readings)}\n", rows)
    assert re.search(r"False claims supported +0/2\nTrue claims doubted +0/2\n", rows)
    assert "could not be used" in rows


def test_a_failed_answer_is_counted_and_its_cause_given(gemini, lecture):
    gemini.responder = lambda r: sensible_model(r) if r.schema else replies.http_error(503)
    result = json.loads(evaluate(lecture, "--questions", 2, "--answers", 1, "--json"))
    assert (result["answers"]["asked"], result["answers"]["answered"]) == (1, 0)
    assert "overloaded" in result["answers"]["errors"][0]


def test_a_wrong_key_is_an_error_and_leaves_nothing(gemini, lecture, settings):
    settings.GEMINI_API_KEY = "mistyped"
    before = everything_stored()
    with pytest.raises(CommandError, match="API key"):
        evaluate(lecture)
    assert everything_stored() == before


def test_bad_input_is_named_before_any_request(gemini, lecture):
    with pytest.raises(CommandError, match=r"^missing\.pdf: There is no file"):
        evaluate(lecture, "missing.pdf")
    with pytest.raises(CommandError, match="--answers takes a number from 1"):
        evaluate(lecture, "--answers", 0)
    assert not gemini.requests and not User.objects.exists()


def test_what_a_killed_command_left_goes_with_the_next(gemini):
    long_ago = timezone.now() - timedelta(days=2)
    User.objects.create_user("killed@evaluation.invalid", is_active=False, date_joined=long_ago)
    kept = {
        User.objects.create_user("running@evaluation.invalid", is_active=False),
        User.objects.create_user("ala@example.com", is_active=False, date_joined=long_ago),
    }
    gemini.responder = sensible_model
    evaluate("docs://oddychanie.md", "--questions", 1, "--answers", 1)
    assert set(User.objects.all()) == kept


def test_without_a_model_one_line_says_what_to_set(lecture):
    with pytest.raises(CommandError, match=r"\ANo model is configured\. Set GOOGLE_API_KEY.*\Z"):
        evaluate(lecture)


def test_a_draft_that_names_no_passage_gets_no_credit_for_its_form(local_model, lecture):
    fields = ("passage", "quote", "question", "right_answer", "explanation")
    rubbish = {"questions": [{**dict.fromkeys(fields, "serce"), "wrong_answers": []}]}
    local_model.responder = lambda request: rubbish if request.schema else "Serce."
    result = json.loads(evaluate(lecture, "--questions", 1, "--answers", 1, "--json"))
    passed = result["questions"]["passed"]
    assert (passed["form"], passed["quote"]) == (0, None)
