"""Brings the index up to date with the resources that are about to be read."""

import logging
from collections.abc import Iterable, Sequence

from django.db import InterfaceError, OperationalError

from resources.index.writing import INDEX_FORMAT, index_document
from resources.models import Document
from resources.registry import read_resource
from resources.schemes.base import Resource
from wolfmed.errors import NotFound
from wolfmed.ops.checkpoints import with_checkpoints

logger = logging.getLogger(__name__)


def ready_resources(resources: Iterable[Resource]) -> list[Resource]:
    return list({each.uri: each for each in resources if each.is_ready}.values())


def current_documents(
    resources: Iterable[Resource], *fields: str
) -> list[tuple[Resource, Document]]:
    """Each ready resource that still exists, with its document and those of its fields loaded."""
    wanted = ready_resources(resources)
    documents = _load(wanted, fields)
    stale = [each for each in wanted if not _is_current(documents.get(each.uri), each)]
    indexed = [
        each for each in with_checkpoints(stale) if _index(each, documents.pop(each.uri, None))
    ]
    documents |= _load(indexed, fields)
    return [(each, documents[each.uri]) for each in wanted if each.uri in documents]


def _index(resource: Resource, old: Document | None) -> bool:
    """Indexes the resource anew, and tells whether it could. One failure spoils no search."""
    try:
        # What was read here must not overwrite pages that an import has stored since.
        replacing = old.first_passage_id if old else 0
        index_document(resource.uri, resource.version, read_resource(resource), replacing=replacing)
    except NotFound:
        return False
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("%s could not be indexed, and is left out.", resource.uri)
        return False
    return True


def _is_current(document: Document | None, resource: Resource) -> bool:
    return bool(
        document and document.version == resource.version and document.format == INDEX_FORMAT
    )


def _load(resources: Sequence[Resource], fields: tuple[str, ...]) -> dict[str, Document]:
    documents = Document.objects.filter(uri__in=[resource.uri for resource in resources])
    loaded = documents.only("uri", "version", "format", "language", "first_passage_id", *fields)
    return {document.uri: document for document in loaded}
