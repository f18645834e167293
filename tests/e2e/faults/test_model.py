"""The model fails while a real worker waits for it."""

import pytest

from tests.e2e.faults.held import MAKE_A_TEST, is_a_check, steps_paid_for
from tests.e2e.faults.student import events_of
from tests.e2e.faults.waiting import until
from tests.support.standin import replies

FAILURES = {
    "429": (replies.minute_quota(), "too many requests"),
    "503": (replies.overloaded(), "overloaded"),
    "cut stream": (replies.cut_stream("Połowa odpo", cleanly=False), "Try again"),
}


def test_passing_failures_cost_only_the_requests_that_failed(site, ala):
    good = site.held
    cut, busy, limited = (FAILURES[name][0] for name in ("cut stream", "503", "429"))
    site.model.script(busy, good, limited, good, busy, good, cut)
    state = ala.ask(MAKE_A_TEST).done()
    assert state["answer"] == "It is below."
    assert ala.tests() == {state["artifacts"][0]["id"]}
    assert steps_paid_for(site) == {"first word": 2, "questions": 2, "verdicts": 2, "last word": 2}


@pytest.mark.parametrize(("failure", "cause"), FAILURES.values(), ids=FAILURES)
def test_a_lasting_failure_is_named_and_trying_again_goes_on_from_it(site, ala, failure, cause):
    site.model.responder = lambda request: failure if request.tool_results else site.held(request)
    run = ala.ask(MAKE_A_TEST)
    with run.stream() as response:
        endings = [e for e in events_of(response) if e["type"] in ("RUN_ERROR", "RUN_FINISHED")]
    assert [cause in ending["message"] for ending in endings] == [True]
    saved = ala.tests()
    assert len(saved) == 1

    site.model.responder = site.held
    site.model.requests.clear()
    ala.post(f"/runs/{run.id}/retry/")
    assert run.done()["answer"] == "It is below."
    assert steps_paid_for(site) == {"last word": 1}
    assert ala.tests() == saved


def test_a_hanging_model_holds_up_nobody_else_and_its_run_can_be_stopped(site, ala):
    site.model.responder = lambda r: replies.hang() if is_a_check(r) else site.held(r)
    hung = ala.ask(MAKE_A_TEST)
    until(lambda: steps_paid_for(site)["verdicts"])
    assert ala.ask("Explain the cardiac cycle").done()["citations"]

    ala.post(f"/runs/{hung.id}/stop/")
    assert hung.ended()["status"] == "stopped"
    assert ala.tests() == set()


def test_a_model_that_never_answers_is_given_up_on(site, ala):
    site.model.responder = replies.hang()
    with site.runs_worker_with(WOLFMED_MAX_RUN_SECONDS="1"):
        assert "did not finish in time" in ala.ask("Explain the cardiac cycle").ended()["error"]
