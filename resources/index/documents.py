"""Reads documents from the index, always in their current version."""

from collections.abc import Iterable
from dataclasses import dataclass

from resources.extraction.result import OutlineEntry, PageText
from resources.index.current import current_documents
from resources.models import Document
from resources.passages import Passage
from resources.schemes.base import Resource
from resources.schemes.stored_documents import stored_extraction
from wolfmed.errors import NotFound

__all__ = [
    "PASSAGE_FIELDS",
    "DocumentInfo",
    "describe",
    "page_of",
    "passages_of",
    "stored_extraction",
    "stored_passages",
]

# The fields of a Passage that follow its language, in order.
PASSAGE_FIELDS = ("position", "page", "page_label", "heading", "text", "is_prose")


@dataclass(frozen=True)
class DocumentInfo:
    # "pl", "en" or "".
    language: str
    characters: int
    # None where the format has no pages.
    page_count: int | None
    outline: list[OutlineEntry]


def describe(resources: Iterable[Resource]) -> dict[str, DocumentInfo]:
    """By URI, leaving out what is not ready."""
    return {
        resource.uri: DocumentInfo(
            document.language,
            document.characters,
            document.page_count,
            [OutlineEntry(*row[:3]) for row in document.outline],
        )
        for resource, document in current_documents(
            resources, "characters", "page_count", "outline"
        )
    }


def passages_of(resource: Resource) -> list[Passage]:
    return [passage for pair in current_documents([resource]) for passage in stored_passages(*pair)]


def stored_passages(resource: Resource, document: Document) -> list[Passage]:
    rows = document.passages.order_by("position").values_list(*PASSAGE_FIELDS)
    return [
        Passage(resource.uri, resource.title, resource.version, document.language, *row)
        for row in rows
    ]


def page_of(resource: Resource, number: int | None) -> PageText:
    """A page by its number in the file; the first for None. Raises NotFound if there is none."""
    for _resource, document in current_documents([resource]):
        pages = document.pages.all() if number is None else document.pages.filter(number=number)
        if page := pages.order_by("pk").first():
            return PageText(page.text, page.number, page.label)
    raise NotFound
