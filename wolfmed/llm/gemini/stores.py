"""Requests that manage a File Search store."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from google import genai
from google.genai import types

from wolfmed.llm.errors import (
    BadReply,
    IndexingFailed,
    ModelUnavailable,
    UnknownModel,
    UnknownStore,
)
from wolfmed.llm.gemini.connection import connection
from wolfmed.llm.grounding import KEY_FIELD, StoredDocument


@dataclass(frozen=True)
class Upload:
    operation: str
    # Its name, once it is indexed.
    document: str | None


def create_store(display_name: str) -> str:
    with connection() as client:
        store = client.file_search_stores.create(config={"display_name": display_name})
    if not store.name:
        raise BadReply("a store without a name")
    return store.name


def read_metadata(
    entries: Iterable[types.CustomMetadata | types.GroundingChunkCustomMetadata] | None,
) -> dict[str, str]:
    return {entry.key: entry.string_value or "" for entry in entries or [] if entry.key}


class StoreApi:
    def __init__(self, name: str) -> None:
        self._name = name

    def documents(self) -> list[StoredDocument]:
        with _store_connection() as client:
            pages = client.file_search_stores.documents.list(
                parent=self._name, config={"page_size": 20}
            )
            return [_document(document) for document in pages]

    def upload(self, data: bytes, title: str, mime_type: str, metadata: dict[str, str]) -> Upload:
        config = types.UploadToFileSearchStoreConfig(
            display_name=title,
            mime_type=mime_type,
            custom_metadata=[
                types.CustomMetadata(key=key, string_value=value) for key, value in metadata.items()
            ],
        )
        try:
            with _store_connection() as client:
                operation = client.file_search_stores.upload_to_file_search_store(
                    file_search_store_name=self._name, file=io.BytesIO(data), config=config
                )
        except (KeyError, ValueError) as error:
            # The SDK's way to say that the service broke off the upload.
            raise ModelUnavailable("the upload was not finished") from error
        return _upload(operation)

    def poll(self, operation: str) -> Upload:
        pending = types.UploadToFileSearchStoreOperation.model_validate({"name": operation})
        with _store_connection() as client:
            return _upload(client.operations.get(pending))

    def delete(self, document: str) -> None:
        # Already gone, perhaps by an attempt whose reply was lost.
        with suppress(UnknownStore), _store_connection() as client:
            client.file_search_stores.documents.delete(name=document, config={"force": True})


@contextmanager
def _store_connection() -> Iterator[genai.Client]:
    try:
        with connection() as client:
            yield client
    except UnknownModel as error:
        raise UnknownStore(error.detail) from error.__cause__


def _document(document: types.Document) -> StoredDocument:
    metadata = read_metadata(document.custom_metadata)
    key = metadata.pop(KEY_FIELD, "")
    ready = document.state == types.DocumentState.STATE_ACTIVE
    return StoredDocument(document.name or "", key, metadata, ready)


def _upload(operation: types.UploadToFileSearchStoreOperation) -> Upload:
    if operation.error:
        raise IndexingFailed(f"error code {operation.error.get('code')}")
    # The first reply names the document before it is indexed.
    document = operation.response.document_name if operation.done and operation.response else None
    if not operation.name or (operation.done and not document):
        raise IndexingFailed("the operation named no document")
    return Upload(operation.name, document)
