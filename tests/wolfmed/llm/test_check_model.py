import pytest
from django.core.management import CommandError, call_command

from tests.support.standin import replies
from wolfmed.llm.file_search import FileSearchStore
from wolfmed.llm.grounding import KEY_FIELD


def capable_model(request):
    if request.file_search:
        return replies.grounded("The heart.", ("On the heart.", {KEY_FIELD: "a"}, "The heart."))
    if request.tool_results:
        return f"It is {request.tool_results[0]['output']}."
    if request.tools:
        return replies.call(request.tools[0], ward="cardiology")
    return {"name": "heart", "chambers": 4} if request.schema else "It pumps blood."


def test_a_working_model_passes_in_four_requests(service, capsys):
    service.responder = capable_model
    call_command("check_model")
    assert capsys.readouterr().out.count(": ok") == 3
    assert len(service.requests) == 4


def test_file_search_and_embeddings_are_checked_when_configured(gemini, settings, capsys):
    gemini.responder = capable_model
    store = FileSearchStore.create("Course")
    settings.WOLFMED_FILE_SEARCH_STORE = store.name
    settings.WOLFMED_EMBEDDING_MODEL = "gemini-embedding-2"
    with pytest.raises(CommandError, match="sync_file_search"):
        call_command("check_model")
    store.upload(b"On the heart.", key="a", title="a.md", mime_type="text/markdown")
    call_command("check_model")
    assert "File Search: ok (1 passages)\nembeddings: ok" in capsys.readouterr().out


def test_a_model_that_ignores_the_tool_fails(service):
    service.responder = lambda request: "I do not know."
    with pytest.raises(CommandError, match="tool round trip failed: the model did not call"):
        call_command("check_model")


def test_a_wrong_key_gives_one_line_without_the_key(service, settings):
    settings.GEMINI_API_KEY = settings.WOLFMED_OPENAI_API_KEY = "mistyped"
    with pytest.raises(CommandError, match="API key") as raised:
        call_command("check_model")
    assert "mistyped" not in str(raised.value)
    assert "\n" not in str(raised.value)


def test_without_a_model_it_says_what_to_set():
    with pytest.raises(CommandError, match="GOOGLE_API_KEY"):
        call_command("check_model")
