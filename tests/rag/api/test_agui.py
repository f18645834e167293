import json
import uuid

import pytest
from ag_ui.core import Event
from pydantic import TypeAdapter

from progress.models import Event as JobEvent
from progress.models import Job
from rag.models import Run
from tests.support.asking import cited_answer, sensible_model
from tests.support.library import add_note
from tests.support.people import run_queued_jobs
from tests.support.standin import replies
from tests.support.streams import parse_sse, read_stream

pytestmark = pytest.mark.django_db(transaction=True)
EVENT = TypeAdapter(Event)


@pytest.fixture
def run_url(api, room):
    made = api.post(f"/api/v1/rooms/{room.pk}/agui").json()
    ((run_id, run),) = made["runs"].items()
    assert (made["room_id"], run["status"]) == (str(room.pk), "empty")
    return f"/api/v1/rooms/{room.pk}/agui/{made['thread_id']}/{run_id}"


def post(api, url, text, state=None):
    thread_id, run_id = url.split("/")[-2:]
    message = {"id": "1", "role": "user", "content": text}
    body = {"threadId": thread_id, "runId": run_id, "messages": [message], "state": state}
    return api.post(url, body, "application/json")


def events_of(response):
    run_queued_jobs()
    events = [block["data"] for block in parse_sse(read_stream(response)) if "data" in block]
    for event in events:
        EVENT.validate_python(event)
    return events


def of_type(events, name):
    return [event for event in events if event["type"] == name]


def text_of(events):
    return "".join(event["delta"] for event in of_type(events, "TEXT_MESSAGE_CONTENT"))


def test_a_run_streams_steps_calls_text_and_state(api, run_url, gemini):
    gemini.responder = sensible_model
    events = events_of(post(api, run_url, "Take @oddychanie.md and create 3 questions"))
    assert [e["type"] for e in events if not e["type"].startswith(("STEP", "TEXT_MESSAGE_C"))] == [
        *("RUN_STARTED", "TOOL_CALL_START", "TOOL_CALL_ARGS", "TOOL_CALL_END", "TOOL_CALL_RESULT"),
        *("TEXT_MESSAGE_START", "TEXT_MESSAGE_END", "STATE_SNAPSHOT", "RUN_FINISHED"),
    ]
    started = [event["stepName"] for event in of_type(events, "STEP_STARTED")]
    assert started == [event["stepName"] for event in of_type(events, "STEP_FINISHED")]
    assert started[0] == "parsing"
    assert json.loads(of_type(events, "TOOL_CALL_ARGS")[0]["delta"]) == {"questionCount": 3}
    assert text_of(events) == "It is below."
    assert len(events[-2]["snapshot"]["artifacts"][0]["items"]) == 3


@pytest.mark.parametrize("pruned", [False, True])
def test_posting_again_replays_without_running_again(api, run_url, gemini, pruned):
    gemini.script(replies.call("search", query="serce"), "Serce ma cztery jamy.")
    post(api, run_url, "Ile jam ma serce?").close()
    run_queued_jobs()
    if pruned:
        JobEvent.objects.all().delete()
    events = events_of(post(api, run_url, "Inne pytanie"))
    assert text_of(events) == "Serce ma cztery jamy."
    assert len(of_type(events, "TOOL_CALL_RESULT")) == 1
    assert (len(gemini.requests), Job.objects.count()) == (2, 1)


def test_the_filter_narrows_that_run_alone(api, run_url, gemini, student, room):
    first = add_note(student, room, "A", "Dawka leku Kardiomiks wynosi 7 mg.")
    add_note(student, room, "B", "Dawka leku Kardiomiks wynosi 350 mg.")
    gemini.responder = cited_answer
    state = {"filter_documents": {"document_ids": [first.identifier]}}
    snapshot = events_of(post(api, run_url, "Dawka Kardiomiks?", state))[-2]["snapshot"]
    assert [citation["uri"] for citation in snapshot["citations"]] == [first.uri]
    assert snapshot["filter_documents"] == state["filter_documents"]
    assert "350" not in gemini.requests[0].text

    thread_url = run_url.rpartition("/")[0]
    next_url = f"{thread_url}/{api.post(thread_url).json()['run_id']}"
    events_of(post(api, next_url, "Dawka Kardiomiks?", {"filter_documents": None}))
    assert "350 mg" in gemini.requests[1].text
    history = api.get(thread_url).json()
    assert [message["role"] for message in history["messages"]] == ["user", "assistant"] * 2
    assert [run["status"] for run in history["runs"].values()] == ["done", "done"]
    listed = api.get(thread_url.rpartition("/")[0]).json()["threads"]
    assert [thread["title"] for thread in listed] == ["Dawka Kardiomiks?"]


@pytest.mark.parametrize(
    "state",
    [
        {"filter_documents": {"document_ids": [str(uuid.UUID(int=1))]}},
        {"filter_documents": {"document_ids": []}},
        {"filter_documents": {"document_ids": "all"}},
        {"filter_documents": ["a"]},
    ],
)
def test_a_bad_filter_is_an_error_and_leaves_the_run_empty(api, run_url, state):
    assert post(api, run_url, "Serce?", state).json()["error"]["status"] == 400
    assert Run.objects.get().status == "empty"


@pytest.mark.parametrize(
    "body",
    [b"", b"\xff", b"{}", b"[" * 100_000, b'{"threadId":"a","runId":"b","messages":[]}'],
    ids=lambda body: repr(body[:8]),
)
def test_a_bad_body_is_a_json_error(api, run_url, body):
    assert api.post(run_url, body, "application/json").json()["error"]["status"] == 400


def test_a_failed_run_ends_in_run_error(api, run_url, gemini):
    gemini.script(replies.daily_quota())
    last = events_of(post(api, run_url, "Serce?"))[-1]
    assert (last["type"], last["code"]) == ("RUN_ERROR", "failed")
    assert "daily quota" in last["message"]


def test_withdrawn_text_is_corrected_by_a_snapshot(api, run_url, gemini, cut_once_shown):
    gemini.script(cut_once_shown, "Cała odpowiedź.")
    (snapshot,) = of_type(events_of(post(api, run_url, "Serce?")), "MESSAGES_SNAPSHOT")
    assert [message["content"] for message in snapshot["messages"]] == ["Serce?", "Cała odpowiedź."]
    assert snapshot["messages"][0]["id"] == "1", "the client orders messages by its own ids"


def test_a_replay_does_not_double_what_the_client_already_has(api, run_url, gemini):
    gemini.script("Cała odpowiedź.")
    (start,) = of_type(events_of(post(api, run_url, "Serce?")), "TEXT_MESSAGE_START")
    asked = {"id": "1", "role": "user", "content": "Serce?"}
    partial = {"id": start["messageId"], "role": "assistant", "content": "Cała"}
    body = {"threadId": "", "runId": "", "messages": [asked, partial]}
    events = events_of(api.post(run_url, body, "application/json"))
    (snapshot,) = of_type(events, "MESSAGES_SNAPSHOT")
    assert snapshot["messages"] == [asked, partial | {"content": "Cała odpowiedź."}]
