"""Keeps a Gemini File Search store equal to the course folder. Nothing else ever goes to it."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from resources.schemes.base import Resource
from resources.schemes.course_docs import CourseDocs
from wolfmed.llm.errors import ModelError, ModelMisconfigured, QuotaExhausted, UnknownStore
from wolfmed.llm.file_search import FileSearchStore

_REMEMBERED_NAME = "file_search_store"


@dataclass(frozen=True)
class Change:
    # uploaded, unchanged, removed or failed
    action: str
    uri: str
    cause: str = ""


def key_of(doc: Resource) -> str:
    return hashlib.sha256(doc.uri.encode()).hexdigest()[:32]


def store_to_sync() -> FileSearchStore:
    """Returns the configured store or, before there is one, the one that the first sync made."""
    if settings.WOLFMED_FILE_SEARCH_STORE:
        return FileSearchStore(settings.WOLFMED_FILE_SEARCH_STORE)
    if default_storage.exists(_REMEMBERED_NAME):
        with default_storage.open(_REMEMBERED_NAME) as remembered:
            store = FileSearchStore(remembered.read().decode())
        try:
            store.documents()
        except UnknownStore:
            # Deleted at the service, so its name must not block a new one.
            default_storage.delete(_REMEMBERED_NAME)
        else:
            return store
    store = FileSearchStore.create("Wolfmed course documents")
    default_storage.save(_REMEMBERED_NAME, ContentFile(store.name.encode()))
    return store


def sync(store: FileSearchStore, *, timeout: float) -> Iterator[Change]:
    """Makes the store match the course docs, yielding each change. A rerun does what is left."""
    folder = CourseDocs()
    leftovers = store.documents()
    for doc in folder.list(None, None):
        # There is nothing to index, and an earlier copy goes with the leftovers.
        if not (text := folder.read(doc).pages[0].text).strip():
            continue
        version = str(doc.version)
        copies = [stored for stored in leftovers if stored.key == key_of(doc)]
        current = next(
            (c for c in copies if c.ready and c.metadata.get("version") == version), None
        )
        leftovers = [stored for stored in leftovers if stored not in copies]
        try:
            if current is None:
                store.upload(
                    text.encode(),
                    key=key_of(doc),
                    title=doc.title,
                    mime_type="text/markdown",
                    metadata={"uri": doc.uri, "version": version},
                    timeout=timeout,
                )
            # Only now, so that the document is never missing from the store.
            for stale in (copy for copy in copies if copy != current):
                store.delete(stale.name)
        except (QuotaExhausted, ModelMisconfigured):
            raise
        except ModelError as error:
            yield Change("failed", doc.uri, error.detail or str(error))
        else:
            yield Change("unchanged" if current else "uploaded", doc.uri)
    for gone in leftovers:
        store.delete(gone.name)
        yield Change("removed", gone.metadata.get("uri", gone.name))
