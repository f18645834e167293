import pytest

from progress.models import Job
from resources.models import EmbeddingProbe, PassageVector
from resources.search.cache import cache
from resources.search.finding import search, suggest_documents
from tests.support.documents import book, edited, note
from tests.support.people import run_queued_jobs
from tests.support.standin.replies import Failure

PAGES = ["Myocardial infarction hurts.", "Kidneys filter.", "Lungs breathe.", "Bones carry."]
REFUSAL = Failure(400, "Refused.")
IDEAS = [("infarction", "zawał"), ("kidneys", "nerki"), ("lungs", "płuca")]


def meaning_of(text):
    return [*(any(word in text.lower() for word in idea) for idea in IDEAS), 0.1]


@pytest.fixture
def model(gemini, settings):
    settings.WOLFMED_EMBEDDING_MODEL = "gemini-embedding-2"
    gemini.embed = meaning_of
    return gemini


def prepare(resource):
    search([resource], "anything")
    run_queued_jobs()
    return resource


def found(resource, query):
    lines = []
    return [hit.passage.page for hit in search([resource], query, log=lines.append)], lines


def test_polish_finds_english_once_the_import_is_embedded(
    room, model, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        atlas = book(room, PAGES)
    assert model.embedded == []
    run_queued_jobs()
    assert found(atlas, "zawał") == ([1], [])
    assert {len(row.vector) for row in PassageVector.objects.all()} == {4}


def test_an_older_document_is_found_by_words_until_it_is_embedded(room, model):
    atlas = book(room, PAGES)
    pages, [line] = found(atlas, "kidney")
    assert pages == [2]
    assert "still being prepared" in line
    found(atlas, "kidney")
    assert Job.objects.count() == 1
    run_queued_jobs()
    assert found(atlas, "nerki") == ([2], [])


def test_words_and_meaning_both_count(room, model):
    assert sorted(found(prepare(book(room, PAGES)), "bones płuca")[0]) == [3, 4]


def test_embedding_resumes_after_the_last_stored_batch(room, model):
    model.embed = lambda text: REFUSAL if "Page 120." in text else meaning_of(text)
    atlas = prepare(book(room, [f"Page {number}." for number in range(130)]))
    assert PassageVector.objects.count() == 99
    found(atlas, "page")
    assert [job.status for job in Job.objects.all()] == ["failed"]
    Job.objects.update(ended_at="2020-01-01T00:00Z")
    model.embed = meaning_of
    prepare(atlas)
    assert len(model.embedded[-1]) == 31 + 1
    assert found(atlas, "120")[1] == []


def test_refused_documents_do_not_hold_up_the_others(room, model):
    model.embed = lambda text: REFUSAL if "Refused" in text else meaning_of(text)
    for number in range(5):
        book(room, [f"Refused {number}."])
    assert found(prepare(book(room, PAGES)), "zawał") == ([1], [])


def test_an_outage_does_not_cost_a_request_for_each_document(room, model):
    asked = []
    model.embed = lambda text: asked.append(text) or REFUSAL
    books = [book(room, [f"Page {number}."]) for number in range(5)]
    prepare(books[0])
    assert len(asked) == 2 + 1
    assert [job.status for job in Job.objects.all()] == ["failed"]


def test_a_passage_too_long_for_the_server_is_embedded_by_its_start(room, local_model, settings):
    settings.WOLFMED_EMBEDDING_MODEL = "small"
    too_long = Failure(500, "input (600 tokens) is too large to process")
    local_model.embed = lambda text: too_long if len(text) > 300 else meaning_of(text)
    atlas = prepare(book(room, [PAGES[0] + " It lasts long." * 60, *PAGES[1:]]))
    assert found(atlas, "zawał") == ([1], [])
    assert found(atlas, "płuca") == ([3], [])


def test_an_edit_embeds_only_what_changed(room, model):
    before = prepare(note(room, "# A\n\nLungs breathe.\n\n# B\n\nBones carry."))
    after = prepare(edited(before, "# B\n\nKidneys filter.\n\n# A\n\nLungs breathe."))
    assert len(model.embedded[-1]) == 1 + 1
    assert PassageVector.objects.count() == 2
    assert [hit.passage.text for hit in search([after], "płuca")] == ["Lungs breathe."]


def test_a_change_of_model_never_mixes_vectors(room, model, settings):
    atlas = prepare(book(room, PAGES))
    assert found(atlas, "zawał")[0] == [1]
    settings.WOLFMED_EMBEDDING_MODEL = "gemini-embedding-3"
    model.embed = lambda text: meaning_of(text)[::-1]
    assert found(atlas, "zawał")[0] == []
    run_queued_jobs()
    assert found(atlas, "zawał")[0] == [1]
    assert set(PassageVector.objects.values_list("model", flat=True)) == {"gemini-embedding-3"}


def swapped(text):
    return meaning_of(text)[::-1]


def test_a_model_swapped_under_one_name_is_noticed_and_all_is_embedded_again(room, model):
    atlas, other = prepare(book(room, PAGES)), prepare(book(room, PAGES[::-1]))
    assert found(other, "zawał") == ([4], [])
    model.embed = swapped
    pages, [line] = found(atlas, "zawał")
    assert pages == [] and "has changed" in line
    run_queued_jobs()
    # The other book's old vectors are still in memory, as they would be in another process.
    assert (found(atlas, "zawał"), found(other, "zawał")) == (([1], []), ([4], []))


def test_a_swap_in_the_middle_of_a_document_leaves_no_old_vector(room, model):
    model.embed = lambda text: (meaning_of if len(model.embedded) == 1 else swapped)(text)
    prepare(book(room, [f"Page {number}." for number in range(130)]))
    assert [bytes(row.vector)[0] for row in PassageVector.objects.all()] == [127] * 130


def test_two_models_that_answer_in_turn_end_the_job(room, model):
    model.embed = lambda text: (meaning_of, swapped)[len(model.embedded) % 2](text)
    prepare(book(room, [f"Page {number}." for number in range(250)]))
    assert len(model.embedded) <= 9


def test_vectors_from_before_probes_and_a_model_that_varies_a_little_are_kept(room, model):
    atlas = prepare(book(room, PAGES))
    EmbeddingProbe.objects.all().delete()
    cache.clear()
    assert found(atlas, "zawał") == ([1], [])
    model.embed = lambda text: [value + 0.002 for value in meaning_of(text)]
    assert found(atlas, "zawał") == ([1], [])


@pytest.mark.parametrize("reply", [REFUSAL, [1, 2]])
def test_a_failing_model_leaves_the_words_and_a_line_in_the_log(room, model, reply):
    atlas = prepare(book(room, PAGES))
    model.embed = lambda text: reply
    pages, [line] = found(atlas, "lungs")
    assert pages == [3]
    assert "words alone" in line


def test_typing_asks_no_model(room, model, signed_in):
    atlas = prepare(book(room, PAGES))
    model.embedded.clear()
    assert suggest_documents([atlas], "lungs") == [atlas]
    typing = {"HX-Request": "true", "HX-Trigger-Name": "q"}
    page = signed_in.get(f"/rooms/{room.pk}/search/", {"q": "bones"}, headers=typing)
    assert "<mark>Bones</mark>" in page.text
    assert model.embedded == []


def test_source_only_mode_says_what_is_sent(room, signed_in, local_model, settings):
    url, settings.WOLFMED_OPENAI_BASE_URL = settings.WOLFMED_OPENAI_BASE_URL, ""
    assert "Nothing is sent anywhere" in signed_in.get(room.get_absolute_url()).text
    settings.WOLFMED_EMBEDDING_MODEL = "small"
    settings.WOLFMED_EMBEDDING_BASE_URL = url
    page = signed_in.get(room.get_absolute_url()).text
    assert "Nothing is sent anywhere" not in page
    assert "sent to a model that searches by meaning" in page
