import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import pytest
from pydantic import BaseModel, Field

from tests.support.needs import ROOT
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
from wolfmed.llm.providers import get_provider


class Store(dict):
    put = dict.__setitem__


class Node(BaseModel):
    kind: Literal["node"]
    pattern: str = Field(max_length=20)
    place: Place = Field(description="Where it is")
    children: list["Node"] = Field(default=[], max_length=2)


def test_without_configuration_there_is_no_provider():
    assert get_provider() is None


def test_naming_a_provider_loads_no_sdk(tmp_path):
    script = (
        "import django; django.setup();"
        "import sys, wolfmed.llm.diagnosis, wolfmed.llm.providers as providers;"
        "print(providers.get_provider().name, {'openai', 'google.genai'} & set(sys.modules))"
    )
    environment = {"DJANGO_SETTINGS_MODULE": "wolfmed.settings", "GEMINI_API_KEY": "k"}
    done = subprocess.run(
        [sys.executable, "-c", script],
        env=environment | {"WOLFMED_DATA_DIR": str(tmp_path)},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.stdout.strip() == "gemini-3.8-flash set()", done.stderr


def test_a_run_can_be_stopped_while_the_server_hangs(service):
    service.script(replies.hang())

    def stop_once_sent():
        if service.requests:
            raise InterruptedError

    client = new_client(check=stop_once_sent)
    with pytest.raises(InterruptedError):
        client.generate(QUESTION)
    assert client.usage.requests == 1


def test_the_deadline_ends_a_stalled_stream_and_later_requests(service):
    service.script(replies.text("Serce ma cztery jamy.", hold=threading.Event()))
    client = new_client(deadline=time.monotonic() + 0.3)
    for _ in range(2):
        with pytest.raises(errors.OutOfTime):
            client.generate(QUESTION, **Screen().listeners)
    assert client.usage.requests == 1


def test_a_silent_server_is_given_up_on_and_asked_again(service, settings):
    settings.WOLFMED_MODEL_TIMEOUT_SECONDS = 1
    service.script(replies.hang(), "Cztery.")
    assert new_client().generate(QUESTION).text == "Cztery."


def test_a_wait_that_would_pass_the_deadline_gives_its_cause_at_once(service):
    service.script(replies.minute_quota(retry_after=100))
    with pytest.raises(errors.RateLimited):
        new_client(deadline=time.monotonic() + 50).generate(QUESTION)


def test_pacing_holds_back_the_second_request(gemini):
    gemini.responder = lambda request: "Cztery."
    checks_left = []
    client = new_client(requests_per_minute=1, check=lambda: checks_left and checks_left.pop()())
    client.generate(QUESTION)
    checks_left += [lambda: 1 / 0, lambda: None, lambda: None]
    with pytest.raises(ZeroDivisionError):
        client.generate(QUESTION)
    assert client.usage.requests == 1


def test_a_restarted_run_replays_its_replies_and_goes_on(service):
    service.script(replies.calls(("search", {"query": "a"}), text="Szukam."), "Cztery.")
    store, screen = Store(), Screen()
    first = new_client(store=store).generate(WITH_TOOLS)
    restarted = new_client(store=store)
    replayed = restarted.generate(WITH_TOOLS, **screen.listeners)
    assert (replayed, screen.text, restarted.usage.requests) == (first, "Szukam.", 0)
    assert restarted.generate(answering(replayed)).text == "Cztery."


def test_asking_twice_in_one_run_gives_two_answers_and_both_are_replayed(gemini):
    gemini.script("One.", "Two.")
    store = Store()
    for client in (new_client(store=store), new_client(store=store)):
        assert [client.generate(QUESTION).text for _ in range(2)] == ["One.", "Two."]


def test_invalid_json_is_neither_stored_nor_logged(gemini):
    gemini.script({"city": "secret"}, replies.http_error(400, f"secret {gemini.key}"))
    store, lines = Store(), []
    with pytest.raises(errors.ModelError) as raised:
        new_client(store=store, log=lines.append).generate_json("secret", "secret", Place)
    assert (store, len(lines)) == ({}, 3)
    assert "secret" not in f"{lines} {raised.value} {raised.value.detail}"


def test_threads_share_a_client_and_hear_only_their_own_replies(service):
    service.responder = lambda request: "Serce ma cztery jamy."
    called_on = set()

    def note(*_):
        called_on.add(threading.current_thread().name.split("_")[0])

    client = new_client(check=note, log=note)
    with ThreadPoolExecutor(4, "caller") as pool:
        answers = list(pool.map(lambda _: client.generate(QUESTION, on_text=note).text, range(8)))
    assert answers == ["Serce ma cztery jamy."] * 8
    assert (called_on, client.usage.requests) == ({"caller"}, 8)


def test_rules_the_service_refuses_are_told_in_words_and_held_locally(gemini):
    node = {"kind": "node", "pattern": "a", "place": {"city": "b", "country": "c"}}
    gemini.script(node | {"children": [node] * 3}, node | {"children": [node]})
    assert len(new_client().generate_json("", "Map it.", Node).children) == 1
    fields = gemini.requests[0].schema["$defs"]["Node"]["properties"]
    assert fields["kind"]["enum"] == ["node"]
    assert fields["children"]["description"] == "(maxItems: 2)"
    assert fields["pattern"]["description"] == "(maxLength: 20)"
    assert fields["place"]["description"] == "Where it is"
