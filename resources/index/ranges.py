"""Limits a request to some pages or to a chapter."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from resources.index.chapters import chapter_names, find_sections, sections_of
from resources.index.current import current_documents
from resources.index.documents import stored_passages
from resources.index.outline import Chapter
from resources.index.page_ranges import file_pages, parse_ranges
from resources.models import Document
from resources.passages import Passage
from resources.schemes.base import Resource
from wolfmed.errors import UserError
from wolfmed.ops.checkpoints import with_checkpoints

Documents = Sequence[tuple[Resource, Document]]


def select_passages(
    resources: Iterable[Resource], *, pages: str = "", chapter: str = ""
) -> list[Passage]:
    """Returns the resources' passages in order, limited to printed pages, a chapter or both."""
    documents = current_documents(resources, "page_count", "outline")
    allowed = _allowed(documents, pages, chapter)
    return [
        passage
        for resource, document in with_checkpoints(documents)
        for passage in stored_passages(resource, document)
        if resource.uri not in allowed or passage.position in allowed[resource.uri]
    ]


def allowed_positions(
    resources: Iterable[Resource], *, pages: str, chapter: str
) -> dict[str, set[int]]:
    """Returns the positions of the passages in range, by URI. A document left out has no limit."""
    return _allowed(current_documents(resources, "page_count", "outline"), pages, chapter)


def resources_with(resources: Iterable[Resource], *, pages: str, chapter: str) -> list[Resource]:
    """Returns the resources that have these pages and this chapter."""
    if pages.strip():
        parse_ranges(pages)
    having = []
    for resource, document in current_documents(resources, "page_count", "outline"):
        if document.page_count or not pages:
            with suppress(UserError):
                if _allowed([(resource, document)], pages, chapter).get(resource.uri):
                    having.append(resource)
    return having


def resources_without_pages(resources: Iterable[Resource]) -> list[Resource]:
    documents = current_documents(resources, "page_count")
    return [resource for resource, document in documents if not document.page_count]


def _allowed(documents: Documents, pages: str, chapter: str) -> dict[str, set[int]]:
    allowed = _on_pages(documents, pages) if pages.strip() else {}
    if chapter.strip() and documents:
        for uri, positions in _in_chapter(documents, chapter).items():
            allowed[uri] = positions & allowed.get(uri, positions)
    return allowed


def _on_pages(documents: Documents, pages: str) -> dict[str, set[int]]:
    ranges = parse_ranges(pages)
    allowed = {}
    for resource, document in documents:
        if document.page_count:
            rows = document.pages.order_by("number").values_list("number", "label")
            labels = [(number, label) for number, label in rows if number is not None]
            numbers = file_pages(ranges, labels, resource.title)
            places = document.passages.values_list("position", "page")
            allowed[resource.uri] = {position for position, page in places if page in numbers}
    return allowed


def _in_chapter(documents: Documents, name: str) -> dict[str, set[int]]:
    sections = [
        section
        for resource, document in documents
        if document.outline
        for section in sections_of(
            resource.uri, [Chapter(*row) for row in document.outline], document.passages.count()
        )
    ]
    found: dict[str, set[int]] = defaultdict(set)
    for one in chapter_names(name):
        for section in find_sections(one, sections):
            found[section.uri].update(section.positions)
    return {resource.uri: found[resource.uri] for resource, _ in documents}
