"""What every provider must do."""

import threading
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
from wolfmed.llm.messages import ModelMessage, Request, ToolResult, ToolResults, UserMessage

PARIS = {"city": "Paryż", "country": "Francja"}


@pytest.fixture(params=["streamed", "whole"])
def listeners(request):
    return Screen().listeners if request.param == "streamed" else {}


def test_a_reply_comes_back_and_is_counted(service, listeners):
    service.script("Serce ma cztery jamy.")
    client = new_client()
    reply = client.generate(QUESTION, **listeners)
    assert (reply.text, reply.tool_calls, reply.truncated) == ("Serce ma cztery jamy.", (), False)
    [sent] = service.requests
    assert (sent.model, sent.system, sent.prompt) == (client.name, "Be brief.", "Ile jam ma serce?")
    assert client.usage.requests == 1
    assert client.usage.input_tokens > 0
    assert client.usage.output_tokens > 0


def test_text_is_delivered_before_the_reply_ends(service):
    rest = threading.Event()
    service.script(replies.text(["Żyła ", "główna"], hold=rest))
    seen = []
    new_client().generate(QUESTION, on_text=lambda text: (seen.append(text), rest.set()))
    assert seen == ["Żyła ", "główna"]


def test_earlier_turns_are_sent(service):
    service.script("Dwie.")
    turns = (UserMessage("Jamy?"), ModelMessage("Cztery."), UserMessage("A komory?"))
    new_client().generate(Request("", turns))
    assert "Cztery." in service.requests[0].text
    assert service.requests[0].prompt == "A komory?"


def test_parallel_calls_are_answered_in_order(service, listeners):
    service.script(
        replies.calls(
            ("search", {"query": "żyła"}), ("search", {"query": "aorta"}), text="Szukam."
        ),
        "Gotowe.",
    )
    client = new_client()
    reply = client.generate(WITH_TOOLS, **listeners)
    first, second = reply.tool_calls
    assert (first.arguments, second.arguments) == ({"query": "żyła"}, {"query": "aorta"})
    results = ToolResults((ToolResult(first, {"page": 3}), ToolResult(second, error="No such.")))
    follow_up = replace(WITH_TOOLS, messages=(*WITH_TOOLS.messages, reply, results))
    assert client.generate(follow_up, **listeners).text == "Gotowe."
    assert service.requests[0].tools == ["search"]
    assert service.requests[1].tool_results == [
        {"name": "search", "id": first.id, "output": {"page": 3}},
        {"name": "search", "id": second.id, "error": "No such."},
    ]


def test_a_forbidden_call_is_never_returned(service):
    service.script(replies.call("search"), replies.call("search"), "Cztery.")
    client = new_client()
    last_round = replace(answering(client.generate(WITH_TOOLS)), may_call_tools=False)
    assert client.generate(last_round).text == "Cztery."
    assert [request.may_call_tools for request in service.requests] == [True, False, False]


def test_json_is_validated_and_asked_for_again_once(service):
    service.script({"city": "Paryż"}, PARIS, "not JSON", replies.finish("MAX_TOKENS", '{"ci'))
    client = new_client()
    assert client.generate_json("", "Stolica?", Place) == Place(**PARIS)
    assert service.requests[0].schema["required"] == ["city", "country"]
    with pytest.raises(errors.BadReply):
        client.generate_json("", "Stolica?", Place)
    assert client.usage.requests == 4


def test_a_reply_out_of_tokens_is_marked(service, listeners):
    service.script(replies.finish("MAX_TOKENS", "Podaj 5"))
    assert new_client().generate(QUESTION, **listeners).truncated


@pytest.mark.parametrize(
    "failure",
    [
        replies.overloaded(),
        replies.minute_quota(),
        replies.http_error(500),
        replies.cut_stream("Podaj 50"),
        replies.cut_stream("Podaj 50", cleanly=False),
        replies.text(""),
        replies.Raw(b"<html>Gateway</html>", content_type="text/html"),
        replies.Raw(b"<html>Gateway</html>", 502, "text/html"),
    ],
)
def test_a_passing_failure_is_retried_and_leaves_no_text(service, failure):
    service.script(failure, "Podaj 5 mg.", failure, "Podaj 5 mg.")
    client, screen = new_client(), Screen()
    assert client.generate(QUESTION, **screen.listeners).text == screen.text == "Podaj 5 mg."
    assert client.generate(QUESTION).text == "Podaj 5 mg."
    assert client.usage.requests == 4


@pytest.mark.parametrize(
    ("failure", "error", "requests"),
    [
        (replies.overloaded(), errors.ModelUnavailable, 4),
        (replies.minute_quota(), errors.RateLimited, 4),
        (replies.minute_quota(retry_after=3600), errors.RateLimited, 1),
        (replies.text(""), errors.BadReply, 2),
        (replies.finish("MAX_TOKENS"), errors.BadReply, 2),
        (replies.finish("SAFETY"), errors.ModelRefused, 1),
        (replies.http_error(400), errors.ModelMisconfigured, 1),
        (replies.http_error(401), errors.KeyRejected, 1),
        (replies.http_error(404), errors.UnknownModel, 1),
        (replies.http_error(413), errors.RequestTooLarge, 1),
    ],
)
def test_a_lasting_failure_ends_after_a_bounded_number_of_requests(
    service, failure, error, requests
):
    service.responder = lambda request: failure
    client = new_client()
    with pytest.raises(error):
        client.generate(QUESTION)
    assert client.usage.requests == len(service.requests) == requests


@pytest.mark.parametrize("status", [402, 429])
def test_used_up_credit_stops_at_once_with_its_own_message(service, status):
    service.responder = replies.no_credit(status)
    with pytest.raises(errors.CreditUsedUp, match="add credit"):
        new_client().generate(QUESTION)
    assert len(service.requests) == 1
