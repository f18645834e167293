"""Brings the index up to date with the resources that are about to be read."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from resources.index.writing import INDEX_FORMAT, index_document
from resources.models import Document
from resources.registry import read_resource
from resources.schemes.base import Resource
from wolfmed.errors import NotFound


def ready_resources(resources: Iterable[Resource]) -> list[Resource]:
    return list({each.uri: each for each in resources if each.is_ready}.values())


def current_documents(
    resources: Iterable[Resource], *fields: str
) -> list[tuple[Resource, Document]]:
    """Each ready resource that still exists, with its document and those of its fields loaded."""
    wanted = ready_resources(resources)
    documents = _load(wanted, fields)
    stale = [each for each in wanted if not _is_current(documents.get(each.uri), each)]
    for resource in stale:
        old = documents.pop(resource.uri, None)
        with suppress(NotFound):
            # What was read here must not overwrite pages that an import has stored since.
            replacing = old.first_passage_id if old else 0
            extraction = read_resource(resource)
            index_document(resource.uri, resource.version, extraction, replacing=replacing)
    documents |= _load(stale, fields)
    return [(each, documents[each.uri]) for each in wanted if each.uri in documents]


def _is_current(document: Document | None, resource: Resource) -> bool:
    return bool(
        document and document.version == resource.version and document.format == INDEX_FORMAT
    )


def _load(resources: Sequence[Resource], fields: tuple[str, ...]) -> dict[str, Document]:
    documents = Document.objects.filter(uri__in=[resource.uri for resource in resources])
    loaded = documents.only("uri", "version", "format", "language", "first_passage_id", *fields)
    return {document.uri: document for document in loaded}
