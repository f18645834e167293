import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured
from pydantic import BaseModel, Field

from tests.support.standin import replies
from tests.wolfmed.llm.conversation import QUESTION, WITH_TOOLS, Place, new_client
from wolfmed.llm import errors
from wolfmed.settings import models


def read_settings(monkeypatch, **environment):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    return runpy.run_path(models.__file__)


def test_a_local_server_wins_over_a_gemini_key(gemini, local_model):
    local_model.script("Cztery.")
    assert new_client().generate(QUESTION).text == "Cztery."
    assert gemini.requests == []


def test_a_key_meant_for_another_service_is_never_sent(local_model, settings, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", local_model.key)
    settings.WOLFMED_OPENAI_API_KEY = ""
    with pytest.raises(errors.KeyRejected):
        new_client().generate(QUESTION)


@pytest.mark.parametrize("arguments", ['{"query": "se', "[1]"])
def test_malformed_arguments_are_a_bad_reply(local_model, arguments):
    local_model.responder = lambda request: replies.calls(("search", arguments))
    with pytest.raises(errors.BadReply):
        new_client().generate(WITH_TOOLS)


def test_the_model_is_shown_the_schema_it_must_follow(local_model):
    local_model.script({"city": "a", "country": "b"})
    new_client().generate_json("Be brief.", "Where?", Place)
    assert '"country"' in local_model.requests[0].system


def test_the_server_is_given_the_bounds_of_a_list(local_model):
    class Tags(BaseModel):
        tags: list[str] = Field(min_length=1, max_length=2)

    local_model.script({"tags": ["a"]})
    new_client().generate_json("", "Tag it.", Tags)
    tags = local_model.requests[0].schema["properties"]["tags"]
    assert (tags["minItems"], tags["maxItems"]) == (1, 2)


def test_a_full_context_says_to_choose_fewer_sources(local_model):
    local_model.script(replies.http_error(400, "request exceeds the available context size"))
    with pytest.raises(errors.RequestTooLarge, match="fewer sources"):
        new_client().generate(QUESTION)


def test_a_local_server_needs_a_model_and_gets_a_small_budget(monkeypatch, local_model):
    with pytest.raises(ImproperlyConfigured, match="http://"):
        read_settings(monkeypatch, WOLFMED_OPENAI_BASE_URL=local_model.url.removeprefix("http://"))
    with pytest.raises(ImproperlyConfigured, match="WOLFMED_MODEL"):
        read_settings(monkeypatch, WOLFMED_OPENAI_BASE_URL=local_model.url)
    assert read_settings(monkeypatch, WOLFMED_MODEL="bielik")["WOLFMED_CONTEXT_CHARS"] == 8000


def test_a_model_that_thinks_by_default_is_told_not_to(local_model, settings):
    local_model.thinks, local_model.responder = True, "Cztery."
    assert new_client().generate(QUESTION).text == "Cztery."
    settings.WOLFMED_OPENAI_REASONING = "default"
    with pytest.raises(errors.BadReply):
        new_client().generate(QUESTION)


def test_a_server_that_refuses_the_reasoning_limit_is_asked_without_it(local_model, monkeypatch):
    monkeypatch.setattr("wolfmed.llm.compatible.chat.refuses_reasoning", set())
    local_model.efforts, local_model.responder = ("low", "high"), "Cztery."
    assert [new_client().generate(QUESTION).text for _ in range(2)] == ["Cztery."] * 2
    assert len(local_model.refusals) == 1


def test_a_server_with_tool_calls_off_is_told_which_flags_it_needs(local_model):
    local_model.parses_tools = False
    with pytest.raises(errors.ToolCallsDisabled, match="--tool-call-parser"):
        new_client().generate(WITH_TOOLS)
