"""What an MCP client can do with a student's library."""

from urllib.parse import quote, unquote

from django.conf import settings
from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field

from resources.access import access_room
from resources.citations.citation import Citation
from resources.registry import access_resource, list_resources, read_resource
from resources.schemes.base import Resource
from resources.search.finding import search
from resources.search.snippets import best_snippets
from wolfmed.accounts.allowances import charged_to
from wolfmed.accounts.models import User
from wolfmed.errors import UserError

DOCS_LIST = "docs://list"
PAGE_SIZE = 100


class SearchArguments(BaseModel):
    model_config = ConfigDict(extra="forbid")

    query: str = Field(
        min_length=1,
        max_length=settings.WOLFMED_MAX_PROMPT_CHARS,
        description="Keywords, in the language of the documents.",
    )
    limit: int = Field(5, ge=1, le=20)
    room_id: str | None = Field(None, description="Search only this room and the course docs.")
    uris: list[str] | None = Field(
        None,
        min_length=1,
        max_length=settings.WOLFMED_MAX_REFERENCES,
        description="Search only these resources.",
    )


class Found(BaseModel):
    uri: str
    title: str
    page: int | None = Field(description="Counted from 1 in the file.")
    page_label: str = Field(description="What is printed on the page, if that differs.")
    heading: str
    text: str
    url: str = Field(description="Opens the page in Wolfmed, highlighted.")


class SearchResult(BaseModel):
    hits: list[Found]


def public_uri(uri: str) -> str:
    """Returns the URI percent-encoded, as a course doc's name may hold spaces and diacritics."""
    return quote(uri, safe=":/")


def resources_after(user: User, cursor: str) -> tuple[list[Resource], str | None]:
    """Returns a page of resources and the next cursor, by URI, so that changes shift nothing."""
    later = sorted((r for r in list_resources(user) if r.uri > cursor), key=lambda r: r.uri)
    return later[:PAGE_SIZE], later[PAGE_SIZE - 1].uri if len(later) > PAGE_SIZE else None


def text_of(user: User, uri: str) -> str:
    if uri == DOCS_LIST:
        return "\n".join(f"- {public_uri(doc.uri)}: {doc.title}" for doc in list_resources(None))
    resource = access_resource(user, unquote(uri))
    if not resource.is_ready:
        raise UserError(_("“%(title)s” has no text yet.") % {"title": resource.title})
    return "\n\n".join(
        page.text if page.number is None else f"[page {page.label or page.number}]\n\n{page.text}"
        for page in read_resource(resource).pages
    )


def find(user: User, arguments: SearchArguments, origin: str) -> SearchResult:
    room = None if arguments.room_id is None else access_room(user, arguments.room_id)
    named = [access_resource(user, unquote(uri)) for uri in arguments.uris or ()]
    with charged_to(user.pk):
        hits = search(named or list_resources(user, room), arguments.query, limit=arguments.limit)
    found = []
    for passage in (hit.passage for hit in hits):
        citation = Citation.of(passage, best_snippets(arguments.query, passage, 1)[0].quote)
        fields = {name: getattr(passage, name) for name in Found.model_fields.keys() - {"url"}}
        fields.update(uri=public_uri(passage.uri), url=origin + citation.url)
        found.append(Found(**fields))
    return SearchResult(hits=found)
