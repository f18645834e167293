"""The SDK's own client against the running server."""

import asyncio
import json

import httpx2
import pytest
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client

from tests.support.files import make_pdf

SET_UP = """
import json
from resources.access import personal_room
from resources.library.notes import create_note
from wolfmed.accounts.models import User
from wolfmed.accounts.tokens import create_token
tokens = {}
for name, count in (("mcp-owner", 120), ("mcp-stranger", 0)):
    user = User.objects.create_user(name + "@example.com")
    for number in range(count):
        create_note(user=user, room=personal_room(user), title=f"N{number}", content="Notatka.")
    tokens[name] = create_token(user, "trial")
print(json.dumps(tokens))
"""


@pytest.fixture(scope="module")
def library(server, tmp_path_factory):
    tokens = json.loads(server.manage("shell", "-v0", "-c", SET_UP).stdout)
    book = tmp_path_factory.mktemp("mcp") / "leki.pdf"
    book.write_bytes(make_pdf(["Wstęp do farmakologii.", "Dawka leku Kardiomiks wynosi 7 mg."]))
    imported = server.manage("import_materials", book, "--user", "mcp-owner@example.com", "--json")
    return tokens["mcp-owner"], tokens["mcp-stranger"], json.loads(imported.stdout)["uri"]


def talk(server, token, conversation, **options):
    async def connect():
        headers = {"Authorization": f"Bearer {token}"}
        async with httpx2.AsyncClient(headers=headers, timeout=30, trust_env=False) as http:
            transport = streamable_http_client(f"{server.url}/mcp", http_client=http)
            async with Client(transport, **options) as client:
                return await conversation(client)

    return asyncio.run(connect())


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_resources_are_listed_in_pages_and_read(server, library, mode):
    owner, _, book = library

    async def conversation(client):
        first = await client.list_resources()
        second = await client.list_resources(cursor=first.next_cursor)
        uris = [resource.uri for resource in first.resources + second.resources]
        assert second.next_cursor is None
        assert len(set(uris)) == len(uris) == 1 + 6 + 120 + 1
        wanted = ("docs://list", "docs://oddychanie.md", book, uris[-1])
        return [(await client.read_resource(uri)).contents[0].text for uri in wanted]

    listing, doc, material, note = talk(server, owner, conversation, mode=mode)
    assert "docs://oddychanie.md" in listing
    assert doc.startswith("# ")
    assert "[page 2]\n\nDawka leku Kardiomiks wynosi 7 mg." in material
    assert note == "Notatka."


def test_search_cites_the_page(server, library):
    owner, _, book = library

    async def conversation(client):
        assert [tool.name for tool in (await client.list_tools()).tools] == ["search"]
        assert (await client.call_tool("search", {"query": "a", "limit": 10**6})).is_error
        return await client.call_tool("search", {"query": "dawka kardiomiksu"})

    best = talk(server, owner, conversation).structured_content["hits"][0]
    assert (best["uri"], best["title"], best["page"]) == (book, "leki.pdf", 2)
    assert best["url"].startswith(f"{server.url}/source/")


def test_nothing_of_another_student_or_outside_the_folder_can_be_read(server, library):
    _, stranger, book = library
    escapes = ["docs://../notes.py", "docs://%2e%2e/%2e%2e/README.md", "docs:///etc/hostname"]

    async def conversation(client):
        for uri in (book, *escapes):
            with pytest.raises(MCPError, match="does not exist"):
                await client.read_resource(uri)
        return await client.call_tool("search", {"query": "kardiomiks"})

    hits = talk(server, stranger, conversation).structured_content["hits"]
    assert book not in {hit["uri"] for hit in hits}
