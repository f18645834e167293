import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.support.banks import bring_in, numbered, record
from tests.support.needs import shared_file


@pytest.fixture
def saved(tmp_path):
    def save(bank):
        path = tmp_path / "bank.json"
        path.write_text(json.dumps(bank))
        return path

    return save


def run(*arguments):
    """The JSON that the command printed, and its cause of failure if it had one."""
    out, cause = io.StringIO(), ""
    try:
        call_command(*arguments, "--json", stdout=out)
    except CommandError as error:
        cause = str(error)
    return json.loads(out.getvalue() or "null"), cause


def test_import_then_export(student, saved, tmp_path, capsysbinary):
    user = ("--user", student.email)
    printed, cause = run("import_tests", saved([record(keys=()), *numbered(2)]), *user)
    assert (printed["id"], printed["imported"], cause) == (str(student.tests.get().pk), 2, "")
    assert printed["rejected"] == [{"index": 0, "reason": "No option is marked as right."}]
    call_command("export_tests", printed["id"], "--format", "json", *user)
    written = json.loads(capsysbinary.readouterr().out)
    assert [each["data"] for each in written] == [each["data"] for each in numbered(2)]
    call_command("export_tests", printed["id"], "--format", "moodle", "--out", tmp_path, *user)
    assert (tmp_path / "bank.xml").read_text().count("multichoice") == 2


def test_a_deck_is_exported_to_its_owner_alone(student, stranger, tmp_path):
    deck, path = bring_in(student, "Aorta;tętnica", "karty.csv").collection, tmp_path / "a.csv"
    arguments = ("export_tests", deck.pk, "--format", "csv", "--out", path, "--user")
    assert "no access" in run(*arguments, stranger.email)[1]
    assert not path.exists()
    assert run(*arguments, student.email) == ({"path": str(path)}, "")
    assert "Aorta;tętnica" in path.read_text()


def test_failures_have_a_one_line_cause(student, saved, tmp_path):
    user = ("--user", student.email)
    assert "No such file" in run("import_tests", tmp_path / "brak.json", *user)[1]
    assert "does not exist" in run("export_tests", "17", *user)[1]
    assert "needs --out" in run("export_tests", "17", "--format", "csv", *user)[1]
    printed, cause = run("import_tests", saved([{}]), *user)
    assert (printed["id"], cause) == (None, "Nothing in the file could be imported.")


def test_check_tests_calls_form_an_error_and_style_a_warning(saved):
    bank = [
        record(),
        record("Która tętnica jest największa?", ("Aorta", "aorta ", "udowa")),
        record("Bez klucza?", keys=()),
        record("Co robi nerka?", ("filtruje osocze i wytwarza z niego mocz", "trawi", "kurczy")),
        record("Ile jam ma serce ?"),
    ]
    printed, cause = run("check_tests", saved(bank))
    assert printed["questions"] == 5 and "Errors: 2" in cause
    assert [finding["index"] for finding in printed["errors"]] == [1, 2]
    assert [finding["index"] for finding in printed["warnings"]] == [3, 4]
    assert run("check_tests", saved(bank[3:]))[1] == ""


@pytest.mark.parametrize("name", ["anatomy", "psychologia"])
@pytest.mark.slow
def test_published_questions_have_few_errors_and_survive_a_round_trip(student, name, tmp_path):
    path, user = shared_file(f"exams/{name}.json"), ("--user", student.email)
    published = json.loads(path.read_bytes())
    found, _cause = run("check_tests", path)
    assert found["questions"] == len(published)
    assert len(found["errors"]) <= 0.03 * len(published)
    imported, _cause = run("import_tests", path, *user)
    run("export_tests", imported["id"], "--out", tmp_path / "out.json", *user)
    for each in published:
        each["data"]["question"] = each["data"]["question"].strip()
    assert json.loads((tmp_path / "out.json").read_bytes()) == published
