"""Every limit, passed at its real size in a process with little memory and time."""

import json
import re
import sys
from subprocess import PIPE

import pytest

from tests.e2e.server import excesses

TOLD = {
    "file_size": "limit of 200 MB",
    "pages": "pages than the limit of 3000",
    "zip_bomb": "Unpacked, .* limit of 1024 MB",
    "zip_bomb_that_understates_its_size": "damaged",
    "storage": "limit of 2048 MB",
    "note": "1024 KB",
    "note_of_padded_tables": r"^200 <p>a\|a\|",
    "note_of_one_long_link_used_often": r"^200 <p>\[a\]",
    "prompt": "^413 .*8000 characters",
    "references": "^413 .*30 documents",
    "questions": "^4.*200",
    "cards": "^4.*200",
    "imported_questions": "20000 questions",
    "imported_cards": "20000 questions",
    "import_of_countless_values": "20000 questions",
    "nested_import": "nested too deeply",
    "nested_chips": "^400 .*Reload",
    "nested_run_input": "^400 .*not a valid RunAgentInput",
    "tool_rounds": "after 6 calls",
    "run_time": "^failed .*time",
    "runs_an_hour": "^429 .*120 prompts an hour",
    "longest_prompts_made_of_signs": r"^set\(\)$",
}


pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps the memory")


@pytest.fixture(scope="module")
def exceed(server):
    """Gives a case to the capped process, which the cases share until one of them kills it."""
    child = None

    def run(name):
        nonlocal child
        if child is None or child.poll() is not None:
            code = f"import {excesses.__name__} as cases; cases.main()"
            child = server.spawn("manage.py", "shell", "-v0", "-c", code, stdin=PIPE, stdout=PIPE)
        print(name, file=child.stdin, flush=True)
        line = child.stdout.readline()
        assert line, f"the process ended with status {child.wait()}"
        return json.loads(line)

    yield run
    if child:
        child.communicate()


def test_the_table_has_every_case():
    assert {name for name in vars(excesses.Excesses) if not name.startswith("_")} == set(TOLD)


@pytest.mark.parametrize("name", TOLD)
def test_an_excess_is_refused_by_name_within_the_caps(exceed, name):
    told = exceed(name)
    assert re.search(TOLD[name], told, re.S), told[-300:]
