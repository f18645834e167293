"""A thin client for Gemini File Search. The SDK is imported by the first request."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from django.conf import settings

from wolfmed.llm.errors import OutOfTime
from wolfmed.llm.grounding import KEY_FIELD, Retrieval, StoredDocument
from wolfmed.llm.providers import Gemini, get_provider
from wolfmed.llm.sender import Sender

# Escaping in the service's filters is undocumented, so keys hold nothing that needs it.
SAFE_KEY = re.compile(r"[A-Za-z0-9_-]{1,64}")
# A silent store must leave the run time to answer from local search.
RETRIEVAL_SECONDS = 45


class FileSearchStore:
    """A File Search store, whose requests are counted and stopped with its `sender`'s run.

    Failures are `ModelError`s.
    """

    def __init__(self, name: str, sender: Sender | None = None) -> None:
        from wolfmed.llm.gemini.stores import StoreApi

        self.name = name
        self._api = StoreApi(name)
        self._sender = sender or Sender()

    @classmethod
    def create(cls, display_name: str) -> "FileSearchStore":
        from wolfmed.llm.gemini.stores import create_store

        return cls(
            Sender().send("File Search create", lambda _: create_store(display_name), kind=None)
        )

    def documents(self) -> list[StoredDocument]:
        return self._sender.send("File Search list", lambda _: self._api.documents(), kind=None)

    def upload(
        self,
        data: bytes,
        *,
        key: str,
        title: str,
        mime_type: str,
        metadata: Mapping[str, str] | None = None,
        timeout: float = 300,
    ) -> str:
        """Uploads a document, waits until it is indexed, and returns its name in the store."""
        entries = {**(metadata or {}), KEY_FIELD: _checked_key(key)}
        upload = self._sender.send(
            "File Search upload",
            lambda _: self._api.upload(data, title, mime_type, entries),
            kind="file_searches",
        )
        operation, polling = upload.operation, self._sender.within(timeout)
        try:
            while upload.document is None:
                polling.wait(settings.WOLFMED_MODEL_BACKOFF_MS / 1000)
                upload = polling.send(
                    "File Search poll", lambda _: self._api.poll(operation), kind=None
                )
        except OutOfTime:
            raise OutOfTime("the document was still being indexed") from None
        return upload.document

    def delete(self, document_name: str) -> None:
        self._sender.send(
            "File Search delete", lambda _: self._api.delete(document_name), kind=None
        )

    def retrieve(self, query: str, document_keys: Collection[str] | None = None) -> Retrieval:
        """Searches the documents with these keys, or all of them for None."""
        from wolfmed.llm.gemini.retrieval import retrieve

        keys = None if document_keys is None else sorted(map(_checked_key, document_keys))
        if keys == []:
            return Retrieval("", ())
        found = self._sender.within(RETRIEVAL_SECONDS).send(
            "File Search",
            lambda channel: retrieve(self.name, query, keys, channel),
            kind="file_searches",
        )
        wanted = tuple(chunk for chunk in found.chunks if keys is None or chunk.key in keys)
        if wanted == found.chunks:
            return found
        # The service ignored the filter, so its answer may draw on other documents too.
        self._sender.log("File Search: dropped results from outside the chosen documents")
        return Retrieval("", tuple(replace(chunk, supports=()) for chunk in wanted))


def file_search_available() -> bool:
    """Returns whether Gemini is the model, since otherwise nothing may go to Google."""
    return isinstance(get_provider(), Gemini)


def get_store(sender: Sender | None = None) -> FileSearchStore | None:
    name = settings.WOLFMED_FILE_SEARCH_STORE
    return FileSearchStore(name, sender) if name and file_search_available() else None


def _checked_key(key: str) -> str:
    if not SAFE_KEY.fullmatch(key):
        raise ValueError("A document key is 1 to 64 ASCII letters, digits, - or _.")
    return key
