from dataclasses import replace

import pytest

from tests.support.standin import replies
from tests.wolfmed.llm.conversation import new_client
from wolfmed.llm import errors
from wolfmed.llm.file_search import FileSearchStore, get_store
from wolfmed.llm.grounding import KEY_FIELD, Retrieval, Segment, StoredDocument


@pytest.fixture
def store(gemini):
    return FileSearchStore.create("Course")


def upload(store, key="heart", **options):
    return store.upload(
        "Żyła".encode(), key=key, title="żyła.md", mime_type="text/plain", **options
    )


def test_a_document_is_uploaded_listed_and_deleted(gemini, store):
    gemini.stores.polls_needed = 3
    name = upload(store, metadata={"sha": "abc"})
    assert store.documents() == [StoredDocument(name, "heart", {"sha": "abc"}, ready=True)]
    assert gemini.stores.documents[name].data == "Żyła".encode()
    store.delete(name)
    store.delete(name)
    assert store.documents() == []


def test_every_page_of_the_list_is_read(store):
    names = [upload(store, f"k{number}") for number in range(21)]
    assert [document.name for document in store.documents()] == names


def test_indexing_that_fails_or_never_ends_is_an_error(gemini, store):
    gemini.stores.polls_needed = 10**6
    with pytest.raises(errors.OutOfTime):
        upload(store, timeout=0.05)
    gemini.stores.failing_titles.add("żyła.md")
    with pytest.raises(errors.IndexingFailed):
        upload(store)
    assert [document.ready for document in store.documents()] == [False, False]


def test_an_unknown_store_is_named_as_the_cause(gemini):
    with pytest.raises(errors.UnknownStore):
        FileSearchStore("fileSearchStores/gone").documents()


@pytest.mark.slow
def test_the_recorded_upload_is_polled_although_it_names_its_document(gemini, store):
    operation = replies.recorded("file-search-upload-operation.json")
    final = replace(operation, headers={"x-goog-upload-status": "final"})
    done = replies.Raw(operation.body.replace(b"{", b'{"done": true,', 1))
    gemini.stores.overrides.extend([None, final, done, replies.recorded("file-search-store.json")])
    assert upload(store).endswith("/documents/gcgr52y8j4cv-05w53wqje327")
    assert FileSearchStore.create("Course").name.endswith("grounding-su9hjfq28i0f")


@pytest.mark.parametrize("body", ["file-search-grounding.json", "stream-file-search.sse"])
@pytest.mark.slow
def test_recorded_grounding_is_read_and_counted_in_the_run(gemini, store, body):
    gemini.script(replies.recorded(body))
    client = new_client()
    found = FileSearchStore(store.name, client.sender).retrieve("Capital?")
    [chunk] = found.chunks
    assert "Eiffel" in chunk.text
    assert chunk.metadata == {"source_url": "https://example.com/paris"}
    assert chunk.supports[0].start == 0
    assert all(found.answer[part.start : part.end] == part.text for part in chunk.supports)
    assert client.usage.requests == 1
    assert client.usage.input_tokens > 400


def test_byte_offsets_become_character_offsets(gemini, store):
    answer = "Żółć, żyła. Łój. Łój."
    gemini.script(replies.grounded(answer, ("O łoju.", {KEY_FIELD: "a"}, "Łój.")))
    [chunk] = store.retrieve("Co?").chunks
    assert chunk.supports == (Segment("Łój.", 17, 21),)


def test_the_filter_is_sent_and_checked_again_on_the_results(gemini, store):
    sources = ("7 mg", {KEY_FIELD: "a"}, "7 mg lub 350 mg"), ("350 mg", {KEY_FIELD: "b"}, "350 mg")
    gemini.script(replies.grounded("7 mg lub 350 mg", *sources))
    found = store.retrieve("Dawka?", {"c", "a"})
    sent = gemini.requests[0].file_search["metadataFilter"]
    assert sent == '(document_key="a" OR document_key="c")'
    assert [chunk.text for chunk in found.chunks] == ["7 mg"]
    assert "350" not in repr(found)


def test_no_keys_or_a_key_that_needs_escaping_sends_nothing(gemini, store):
    assert store.retrieve("Dawka?", []) == Retrieval("", ())
    with pytest.raises(ValueError, match="document key"):
        store.retrieve("Dawka?", ['a" OR x="y'])
    assert gemini.requests == []


def test_a_store_is_used_only_when_named_and_gemini_answers(store, settings, request):
    assert get_store() is None
    settings.WOLFMED_FILE_SEARCH_STORE = store.name
    assert get_store().name == store.name
    request.getfixturevalue("local_model")
    assert get_store() is None


def test_a_search_of_a_missing_store_does_not_blame_the_key(gemini):
    with pytest.raises(errors.UnknownStore, match="store's name"):
        FileSearchStore("fileSearchStores/gone").retrieve("serce")
    gemini.script(replies.http_error(403, "Your API key was reported as leaked."))
    with pytest.raises(errors.KeyRejected):
        FileSearchStore(gemini.stores.create()).retrieve("serce")


def test_grounding_that_arrives_in_parts_is_put_together(gemini, store):
    claims = ["Serce ma cztery jamy.", "Nerki są dwie.", "Wątroba jest jedna."]
    sources = [(f"Tekst {n}", {"document_key": f"k{n}"}, claim) for n, claim in enumerate(claims)]
    gemini.script(replies.grounded(" ".join(claims), *sources))
    found = [(chunk.key, chunk.supports[0].text) for chunk in store.retrieve("narządy").chunks]
    assert found == list(zip(["k0", "k1", "k2"], claims, strict=True))
