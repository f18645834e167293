import json
import threading
from io import StringIO

import pytest
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command

from tests.support.asking import cited_answer
from tests.support.library import add_file, add_note
from tests.support.standin import replies
from wolfmed.llm.gemini.stores import StoreApi

ZAWAL = "Zawał to martwica mięśnia sercowego wywołana niedokrwieniem."
ASTMA = "Astma to przewlekłe zapalenie dróg oddechowych z napadami duszności."


@pytest.fixture
def folder(settings, tmp_path):
    (tmp_path / "serce.md").write_text(f"# Serce\n\n{ZAWAL}")
    (tmp_path / "płuca.md").write_text(f"# Płuca\n\n{ASTMA}")
    settings.WOLFMED_DOCS_DIR = tmp_path
    yield tmp_path
    default_storage.delete("file_search_store")


def sync(*arguments):
    out = StringIO()
    call_command("sync_file_search", "--json", *arguments, stdout=out, stderr=StringIO())
    changes = map(json.loads, out.getvalue().splitlines())
    return {change["uri"].removeprefix("docs://"): change["action"] for change in changes}


def stored(gemini):
    return sorted(document.data.decode() for document in gemini.stores.documents.values())


@pytest.fixture
def metadata(folder, gemini, settings):
    sync()
    settings.WOLFMED_FILE_SEARCH_STORE = gemini.stores.names[0]
    return {document.title: document.metadata for document in gemini.stores.documents.values()}


def test_the_store_follows_the_folder_and_holds_nothing_else(folder, gemini, student, room):
    add_note(student, room, "Prywatne", "Moja notatka.")
    add_file(student, room, "wykład.md", "Mój prywatny wykład o sercu.")
    assert sync() == {"serce.md": "uploaded", "płuca.md": "uploaded"}
    assert set(sync().values()) == {"unchanged"}
    (folder / "serce.md").write_text("# Serce\n\nNowa treść.")
    (folder / "płuca.md").unlink()
    assert sync() == {"serce.md": "uploaded", "płuca.md": "removed"}
    assert stored(gemini) == ["# Serce\n\nNowa treść."]
    assert len(gemini.stores.names) == 1


def test_a_second_run_finishes_what_failed(folder, gemini):
    gemini.stores.failing_titles = {"Płuca"}
    with pytest.raises(CommandError, match=r"docs://płuca\.md"):
        sync()
    gemini.stores.failing_titles = set()
    assert sync() == {"serce.md": "unchanged", "płuca.md": "uploaded"}
    assert (len(stored(gemini)), len(gemini.stores.names)) == (2, 1)


def test_polling_ends_at_the_deadline_and_a_second_run_leaves_no_copies(folder, gemini):
    gemini.stores.polls_needed = 10**9
    with pytest.raises(CommandError, match="Run the command again"):
        sync("--timeout", "0.02")
    gemini.stores.polls_needed = 1
    sync()
    assert stored(gemini) == [f"# Płuca\n\n{ASTMA}", f"# Serce\n\n{ZAWAL}"]


def test_a_poll_that_hangs_ends_at_the_deadline_too(folder, gemini, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(StoreApi, "poll", lambda *_: released.wait(20))
    with pytest.raises(CommandError, match="Run the command again"):
        sync("--timeout", "0.1")
    released.set()


def test_a_store_deleted_at_the_service_is_made_anew(folder, gemini):
    sync()
    gemini.stores.names.clear()
    assert set(sync().values()) == {"uploaded"}
    assert set(sync().values()) == {"unchanged"}
    assert len(gemini.stores.names) == 1


def test_an_emptied_document_leaves_the_store(folder, gemini):
    sync()
    (folder / "płuca.md").write_text("")
    assert sync() == {"serce.md": "unchanged", "płuca.md": "removed"}


def test_it_needs_a_key():
    with pytest.raises(CommandError, match="GOOGLE_API_KEY"):
        sync()


def answer_after(gemini, grounding):
    gemini.script(grounding)
    gemini.responder = cited_answer


def test_grounding_becomes_a_citation_that_opens(ask, gemini, metadata, signed_in):
    answer = "Żółć i łąka. Zawał to martwica."
    answer_after(gemini, replies.grounded(answer, (ZAWAL, metadata["Serce"], "Zawał to martwica.")))
    run = ask("What is a myocardial infarction?")
    (citation,) = run.cited_answer.citations
    assert (citation.uri, run.requests) == ("docs://serce.md", 3)
    assert "<mark" in signed_in.get(citation.url).text


def test_a_pick_filters_the_request_and_again_its_results(ask, gemini, metadata):
    answer_after(gemini, replies.grounded("Astma.", (ASTMA, metadata["Płuca"], "Astma.")))
    ask("#serce.md What is asthma?")
    retrieval, conversation = gemini.requests
    assert metadata["Serce"]["document_key"] in json.dumps(retrieval.body["tools"])
    assert metadata["Płuca"]["document_key"] not in json.dumps(retrieval.body["tools"])
    assert "duszności" not in conversation.text


def test_a_prompt_narrowed_to_a_note_never_reaches_the_store(ask, gemini, metadata, two_doses):
    gemini.responder = cited_answer
    assert ask("#A Dawka?").requests == 2


def test_text_that_the_document_no_longer_has_is_not_used(ask, gemini, metadata):
    stale = "Zawał leczy się dawką 999 mg leku, którego już tu nie ma."
    answer_after(gemini, replies.grounded("Tak.", (stale, metadata["Serce"], "Tak.")))
    ask("What is a myocardial infarction?")
    assert "999" not in gemini.requests[1].text


@pytest.mark.slow
def test_a_recorded_reply_about_other_documents_adds_nothing(ask, gemini, metadata):
    answer_after(gemini, replies.recorded("file-search-grounding.json"))
    run = ask("Czym jest zawał?")
    assert [citation.uri for citation in run.cited_answer.citations] == ["docs://serce.md"]


def test_a_failure_falls_back_on_local_search_and_says_so(ask, gemini, metadata):
    answer_after(gemini, replies.http_error(400))
    run = ask("Czym jest zawał?")
    assert run.cited_answer.citations
    assert any("only the local search" in entry["message"] for entry in run.log)


def test_a_silent_store_leaves_time_for_local_search(ask, gemini, metadata, monkeypatch):
    monkeypatch.setattr("wolfmed.llm.file_search.RETRIEVAL_SECONDS", 0.5)
    answer_after(gemini, replies.hang())
    run = ask("Czym jest zawał?")
    assert (len(run.cited_answer.citations), run.requests) == (1, 3)
    assert any("only the local search" in entry["message"] for entry in run.log)


def test_without_course_documents_the_store_is_not_asked(ask, gemini, metadata, folder, two_doses):
    for path in folder.glob("*.md"):
        path.unlink()
    gemini.responder = cited_answer
    assert ask("Dawka?").requests == 2


def test_a_chapter_keeps_out_the_stores_other_documents(ask, gemini, metadata):
    gemini.responder = cited_answer
    assert ask('Czym jest zawał? chapter="Serce"').requests == 2
    assert "martwica" in gemini.requests[0].text and "duszności" not in gemini.requests[0].text
