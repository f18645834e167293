"""Reads documents from the index, always in their current version."""

from resources.blocks.model import Page
from resources.index.current import current_documents
from resources.models import Document, StoredPassage
from resources.passages import Passage
from resources.schemes.base import Resource
from resources.schemes.stored_documents import pages_from, stored_extraction
from wolfmed.errors import NotFound

__all__ = [
    "PASSAGE_FIELDS",
    "page_of",
    "passages_near",
    "passages_of",
    "stored_extraction",
    "stored_passages",
]

# The fields of a Passage that follow its language, in order.
PASSAGE_FIELDS = ("position", "page", "page_label", "heading", "text", "is_prose", "blocks")


def passages_of(resource: Resource) -> list[Passage]:
    return [passage for pair in current_documents([resource]) for passage in stored_passages(*pair)]


def stored_passages(resource: Resource, document: Document) -> list[Passage]:
    rows = document.passages.order_by("position").values_list(*PASSAGE_FIELDS)
    return [
        Passage(resource.uri, resource.title, resource.version, document.language, *row)
        for row in rows
    ]


def passages_near(passage: Passage, before: int, after: int) -> list[Passage]:
    """Returns the passage among its neighbours, or alone if its document has changed since."""
    rows = StoredPassage.objects.filter(
        document__uri=passage.uri,
        position__range=(passage.position - before, passage.position + after),
    )
    owner = (passage.uri, passage.title, passage.version, passage.language)
    near = [Passage(*owner, *row) for row in rows.order_by("position").values_list(*PASSAGE_FIELDS)]
    return [passage if each == passage else each for each in near] if passage in near else [passage]


def page_of(resource: Resource, number: int | None) -> Page:
    """A page by its number in the file; the first for None. Raises NotFound if there is none."""
    for _resource, document in current_documents([resource]):
        pages = document.pages.all() if number is None else document.pages.filter(number=number)
        for page in pages_from(resource.uri, pages.order_by("pk")[:1]):
            return page
    raise NotFound
