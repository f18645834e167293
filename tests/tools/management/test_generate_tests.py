import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.support import tutor
from tests.support.standin import replies
from tests.support.tools import facts


@pytest.fixture
def lectures(tmp_path):
    for number, name in enumerate(["a/Wykład 1.txt", "b/Wykład 1.md"]):
        path = tmp_path / "lectures" / name
        path.parent.mkdir(parents=True)
        path.write_text("\n\n".join(facts(40, start=40 * number)), "utf-8")
    return tmp_path / "lectures"


@pytest.fixture
def generate(gemini, student, tmp_path):
    gemini.responder = tutor.tutor

    def generate(*arguments):
        out = io.StringIO()
        options = ["--user", student.email, "--out", tmp_path / "out", "--count=5", "--rate=60000"]
        call_command("generate_tests", *options, "--json", *arguments, stdout=out)
        return [json.loads(line)["status"] for line in out.getvalue().splitlines()]

    return generate


def written(tmp_path):
    return {p.name: len(json.loads(p.read_bytes())) for p in (tmp_path / "out").glob("*.json")}


def test_each_source_gets_a_file_and_a_rerun_is_free(generate, lectures, gemini, tmp_path):
    assert generate(lectures, "docs://oddychanie.md") == ["written"] * 3
    paid = len(gemini.requests)
    assert generate(lectures, "docs://oddychanie.md") == ["skipped"] * 3
    assert len(gemini.requests) == paid
    assert written(tmp_path) == {"wyklad-1.json": 5, "wyklad-1-2.json": 5, "oddychanie.json": 5}
    assert len(list((tmp_path / "out").iterdir())) == 3


def test_a_bad_source_does_not_stop_the_rest(generate, lectures, tmp_path):
    (lectures / "0.pdf").write_bytes(b"")
    with pytest.raises(CommandError, match="failed: 2 of 4"):
        generate("note://missing", lectures)
    assert len(written(tmp_path)) == 2


def test_after_a_spent_quota_no_reply_is_paid_for_twice(generate, lectures, gemini, tmp_path):
    gemini.script(tutor.tutor, tutor.tutor, tutor.tutor, replies.daily_quota())
    with pytest.raises(CommandError, match="same command again"):
        generate(lectures)
    assert generate(lectures) == ["skipped", "written"]
    assert [tutor.kind_of(request) for request in gemini.requests[4:]] == ["verdicts"]


def test_a_file_that_holds_something_else_is_left_alone(generate, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/oddychanie.json").write_text("[]")
    generate("docs://oddychanie.md")
    assert written(tmp_path) == {"oddychanie.json": 0, "oddychanie-2.json": 5}


@pytest.mark.parametrize(("option", "cause"), [("--count=201", "200"), ("--rate=0", "above zero")])
def test_a_bad_option_is_refused_first(generate, option, cause):
    with pytest.raises(CommandError, match=cause):
        generate("docs://oddychanie.md", option)


def test_with_no_model_a_source_past_the_time_limit_fails_by_name(student, tmp_path, settings):
    settings.WOLFMED_MAX_RUN_SECONDS = 0
    options = ["--user", student.email, "--out", tmp_path, "docs://oddychanie.md"]
    with pytest.raises(CommandError, match=r"oddychanie\.md: The work did not finish in time"):
        call_command("generate_tests", *options, stdout=io.StringIO())
    assert not list(tmp_path.glob("*.json"))
