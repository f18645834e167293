"""Sample files with one kind of fault each, imported and searched as a user would."""

import io
import json
import re

import pytest
from django.core.management import call_command

from tests.support.needs import SHARED_DATA, shared_file

pytestmark = pytest.mark.slow

CASES = "misread/cases.json"


def file_names():
    """Gives one name even without the data, so that its absence is reported."""
    path = SHARED_DATA / CASES
    cases = json.loads(path.read_bytes()) if path.exists() else [{"file": "absent"}]
    return [case["file"] for case in cases]


def output_of(command, *arguments):
    call_command(command, *arguments, "--json", stdout=(out := io.StringIO()))
    return json.loads(out.getvalue())


@pytest.mark.parametrize("name", file_names())
def test_a_search_finds_the_right_value_and_never_the_wrong_one(student, name):
    [case] = (each for each in json.loads(shared_file(CASES).read_bytes()) if each["file"] == name)
    user = "--user", student.email
    assert output_of("import_materials", shared_file(f"misread/{name}"), *user)["status"] == "ready"

    hits = output_of("search", case["query"], *user)["hits"]
    found = "\n".join(f"{hit['heading']}\n{hit['text']}" for hit in hits if hit["title"] == name)
    assert [pattern for pattern in case["holds"] if not re.search(pattern, found)] == [], found
    assert [pattern for pattern in case["never"] if re.search(pattern, found)] == [], found
