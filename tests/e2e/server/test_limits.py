"""Every limit, passed at its real size in a process with little memory and time."""

import json
import re
import sys

import pytest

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


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
def test_each_excess_is_refused_by_name_within_the_caps(server):
    child = server.manage("shell", "-v0", "-c", "from tests.hostile.excesses import main; main()")
    told = dict(map(json.loads, child.stdout.splitlines()))
    assert child.returncode == 0, f"after {list(told)[-1:]}: {child.stderr[-2000:]}"
    assert told.keys() == TOLD.keys()
    wrong = {name: text for name, text in told.items() if not re.search(TOLD[name], text, re.S)}
    assert not wrong, "\n".join(f"{name}: {text[-300:]}" for name, text in wrong.items())
