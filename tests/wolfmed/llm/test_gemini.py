from dataclasses import replace

import pytest

from tests.support.standin import replies
from tests.wolfmed.llm.conversation import (
    QUESTION,
    WITH_TOOLS,
    Place,
    Screen,
    answering,
    new_client,
)
from wolfmed.llm import errors


@pytest.mark.parametrize(
    ("body", "text"),
    [("text.json", "4"), ("stream-text.sse", "The capital of Mexico is Mexico City.")],
)
@pytest.mark.slow
def test_recorded_text_is_read(gemini, body, text):
    gemini.script(replies.recorded(body))
    listeners = Screen().listeners if body.endswith(".sse") else {}
    assert new_client().generate(QUESTION, **listeners).text == text


@pytest.mark.parametrize(
    ("body", "names"),
    [
        ("function-call.json", ["load_capability"]),
        ("stream-function-call.sse", ["get_user_country"]),
        ("parallel-calls.json", ["generate_topic"] * 3),
    ],
)
@pytest.mark.slow
def test_recorded_calls_go_back_with_their_signatures(gemini, body, names):
    gemini.script(replies.recorded(body), "Done.")
    client = new_client()
    reply = client.generate(WITH_TOOLS, **(Screen().listeners if body.endswith(".sse") else {}))
    assert client.generate(answering(reply)).text == "Done."
    assert [result["name"] for result in gemini.requests[1].tool_results] == names


@pytest.mark.slow
def test_recorded_json_is_read_and_thinking_is_counted(gemini):
    gemini.script(replies.recorded("structured.json"), replies.recorded("stream-structured.sse"))
    client = new_client()
    place = client.generate_json("", "Where?", Place)
    assert place == Place(city="Mexico City", country="Mexico")
    assert (client.usage.input_tokens, client.usage.output_tokens) == (161, 72)
    streamed = client.generate(QUESTION, **Screen().listeners)
    assert Place.model_validate_json(streamed.text) == place
    assert "thought_signature" in streamed.provider_data


@pytest.mark.parametrize(
    ("body", "error", "requests"),
    [
        ("error-400-embed-batch.json", errors.ModelMisconfigured, 1),
        ("error-400-invalid-key.json", errors.KeyRejected, 1),
        ("error-404-model.json", errors.UnknownModel, 1),
        ("max-tokens-empty.json", errors.BadReply, 2),
        ("safety-block.json", errors.ModelRefused, 1),
        ("stream-error-midway.sse", errors.ModelUnavailable, 4),
        ("stream-prompt-blocked.sse", errors.ModelRefused, 1),
        ("stream-recitation.sse", errors.Recitation, 1),
    ],
)
@pytest.mark.slow
def test_recorded_failures_end_plainly_and_leave_no_text(gemini, body, error, requests):
    reply, screen = replies.recorded(body), Screen()
    gemini.responder = lambda request: reply
    with pytest.raises(errors.ModelError) as raised:
        new_client().generate(QUESTION, **screen.listeners)
    assert (raised.type, len(gemini.requests), screen.text) == (error, requests, "")


@pytest.mark.slow
def test_the_recorded_minute_quota_is_waited_out_for_as_long_as_it_says(gemini):
    gemini.script(replies.recorded("error-429-per-minute.json"))
    lines = []

    def stop_once_waiting():
        if any("retrying" in line for line in lines):
            raise InterruptedError

    with pytest.raises(InterruptedError):
        new_client(log=lines.append, check=stop_once_waiting).generate(QUESTION)
    assert lines[-1].endswith("retrying in 34.4 s")


@pytest.mark.filterwarnings("ignore:.*is not a valid FinishReason")
@pytest.mark.parametrize(
    ("reasons", "error", "requests"),
    [
        ("MALFORMED_FUNCTION_CALL MALFORMED_RESPONSE UNEXPECTED_TOOL_CALL", errors.BadReply, 2),
        ("TOO_MANY_TOOL_CALLS OTHER NO_IMAGE IMAGE_OTHER NOT_YET_INVENTED", errors.BadReply, 2),
        ("BLOCKLIST PROHIBITED_CONTENT SPII LANGUAGE ESCALATION", errors.ModelRefused, 1),
        ("MISSING_THOUGHT_SIGNATURE PUP_LIMITED_DISABLED", errors.ModelMisconfigured, 1),
    ],
)
def test_each_finish_reason_has_its_ending(gemini, reasons, error, requests):
    for reason in reasons.split():
        gemini.script(*[replies.finish(reason, "Half an answer")] * requests)
        client = new_client()
        with pytest.raises(error):
            client.generate(QUESTION)
        assert client.usage.requests == requests


def test_a_continuation_is_not_paid_for_unseen(gemini):
    gemini.script(replies.finish("CONTINUATION", "Half an answer"))
    assert new_client().generate(QUESTION).truncated
    assert len(gemini.requests) == 1


def test_the_daily_quota_is_not_retried(gemini):
    gemini.script(replies.daily_quota())
    with pytest.raises(errors.QuotaExhausted, match="midnight"):
        new_client().generate(QUESTION)


def test_a_result_with_a_ref_key_is_accepted(gemini):
    gemini.script(replies.call("search"), "Done.")
    client = new_client()
    assert client.generate(answering(client.generate(WITH_TOOLS), {"$ref": "x"})).text == "Done."


def test_a_call_rebuilt_without_its_signature_is_refused(gemini):
    gemini.script(replies.call("search"), "Done.")
    client = new_client()
    rebuilt = replace(client.generate(WITH_TOOLS), provider_data=None)
    with pytest.raises(errors.ModelMisconfigured):
        client.generate(answering(rebuilt))
    assert "thought_signature" in gemini.refusals[0]
