import numpy as np
import pytest

from tests.support.standin import replies
from wolfmed.llm.embeddings import get_embedder
from wolfmed.llm.errors import BadReply, ModelError, ModelUnavailable


@pytest.fixture
def named(settings):
    settings.WOLFMED_EMBEDDING_MODEL = "gemini-embedding-2"


def test_embeddings_are_off_until_a_model_is_named(service):
    assert get_embedder() is None


def test_a_name_without_a_service_turns_nothing_on(named):
    assert get_embedder() is None


def test_each_text_gets_its_own_unit_vector_in_order(service, named):
    service.embed = lambda text: [int(text.split()[-1]), 1]
    vectors = get_embedder().embed_documents([f"passage {number}" for number in range(130)])
    assert vectors.dtype == np.float32
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert np.allclose(vectors[:, 0] / vectors[:, 1], range(130))
    assert len(service.embedded) > 1


@pytest.mark.parametrize(
    "embed",
    [
        lambda text: [0, 0],
        lambda text: [],
        lambda text: [1] * len(text),
        lambda text: replies.Raw(b"{}"),
        lambda text: replies.Raw(b"<html>", content_type="text/html"),
    ],
)
def test_unusable_vectors_are_an_error(service, named, embed):
    service.embed = embed
    with pytest.raises(ModelError):
        get_embedder().embed_documents(["serce", "aorta brzuszna"])


def test_an_overloaded_service_is_tried_four_times(service, named):
    service.embed = lambda text: replies.overloaded()
    with pytest.raises(ModelUnavailable):
        get_embedder().embed_query("serce")
    assert len(service.embedded) == 4


@pytest.mark.slow
def test_the_recorded_vector_serves_one_text_but_not_two(gemini, named):
    recorded = replies.recorded("embedding-768.json")
    gemini.embed = lambda text: recorded
    assert get_embedder().embed_documents(["zawał"]).shape == (1, 768)
    with pytest.raises(BadReply):
        get_embedder().embed_documents(["a", "b"])
    assert gemini.embedded[:2] == [
        ["title: none | text: zawał"],
        ["title: none | text: a", "title: none | text: b"],
    ]


def test_a_server_for_embeddings_alone_keeps_passages_from_gemini(
    gemini, local_model, named, settings
):
    settings.WOLFMED_EMBEDDING_BASE_URL = settings.WOLFMED_OPENAI_BASE_URL
    settings.WOLFMED_EMBEDDING_API_KEY = local_model.key
    settings.WOLFMED_OPENAI_BASE_URL = ""
    get_embedder().embed_documents(["serce"])
    assert (local_model.embedded, gemini.embedded) == ([["serce"]], [])
