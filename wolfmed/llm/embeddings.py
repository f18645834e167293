"""Turns text into vectors, for search by meaning. Each SDK is imported by its first request."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from wolfmed.llm.errors import BadReply, RequestTooLarge
from wolfmed.llm.sender import Sender

# A student is waiting for the query, and search by words can answer without it.
QUERY_SECONDS = 10
# Any model's window holds this much.
_MIN_CUT = 100
# Sent with other texts. When its vector changes, everything is embedded again.
PROBE = "Wolfmed: serce ma cztery jamy, and the heart has four chambers."

Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class Embedder:
    """Gives float32 vectors of unit length, or raises a `ModelError`."""

    name: str
    request: Callable[[str, list[str]], list[list[float]]]
    batch_size: int
    document_prefix: str = ""
    query_prefix: str = ""

    def embed_documents(self, texts: Sequence[str]) -> Vectors:
        """Returns a matrix with one vector for each text."""
        if not texts:
            return np.empty((0, 0), dtype=np.float32)
        prefixed = [self.document_prefix + text for text in texts]
        batches = [
            part
            for start in range(0, len(prefixed), self.batch_size)
            for part in self._embed_to_fit(prefixed[start : start + self.batch_size])
        ]
        if len({batch.shape[1] for batch in batches}) > 1:
            raise BadReply("vectors of different lengths")
        return np.concatenate(batches)

    def embed_query(self, text: str) -> tuple[Vectors, Vectors]:
        """Returns the vectors of the query and of the probe, from one request."""
        sender = Sender(deadline=time.monotonic() + QUERY_SECONDS)
        query, probe = self._embed([self.query_prefix + text, self.document_prefix + PROBE], sender)
        return query, probe

    def _embed_to_fit(self, texts: list[str]) -> list[Vectors]:
        """Embeds the texts, halving a batch or a text that the server refuses as too large."""
        try:
            return [self._embed(texts, Sender())]
        except RequestTooLarge:
            if middle := len(texts) // 2:
                return self._embed_to_fit(texts[:middle]) + self._embed_to_fit(texts[middle:])
            if len(texts[0]) <= _MIN_CUT:
                raise
            return self._embed_to_fit([texts[0][: len(texts[0]) * 3 // 4]])

    def _embed(self, texts: list[str], sender: Sender) -> Vectors:
        return sender.send(
            self.name,
            lambda _: _unit_vectors(self.request(self.name, texts), len(texts)),
            kind="embeddings",
        )


def get_embedder() -> Embedder | None:
    """Returns the embedder, if one is named. By default it uses the chat model's server."""
    model = settings.WOLFMED_EMBEDDING_MODEL
    if not model:
        return None
    for url, key in (
        (settings.WOLFMED_EMBEDDING_BASE_URL, settings.WOLFMED_EMBEDDING_API_KEY),
        (settings.WOLFMED_OPENAI_BASE_URL, settings.WOLFMED_OPENAI_API_KEY),
    ):
        if url:
            return Embedder(model, partial(_ask_compatible, url, key), batch_size=32)
    if not settings.GEMINI_API_KEY:
        return None
    return Embedder(
        model,
        _ask_gemini,
        batch_size=100,
        document_prefix="title: none | text: ",
        query_prefix="task: search result | query: ",
    )


def _ask_compatible(url: str, key: str, model: str, texts: list[str]) -> list[list[float]]:
    from wolfmed.llm.compatible.embeddings import embed

    return embed(url, key, model, texts)


def _ask_gemini(model: str, texts: list[str]) -> list[list[float]]:
    from wolfmed.llm.gemini.embeddings import embed

    return embed(model, texts)


def _unit_vectors(rows: list[list[float]], expected: int) -> Vectors:
    try:
        vectors = np.array(rows, dtype=np.float32)
    except (TypeError, ValueError) as error:
        raise BadReply("vectors that are not equal rows of numbers") from error
    if vectors.ndim != 2 or len(vectors) != expected:
        raise BadReply(f"{len(vectors)} vectors for {expected} texts")
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    if not (np.isfinite(lengths).all() and lengths.all()):
        raise BadReply("a vector that is zero or not finite")
    vectors /= lengths
    return vectors
