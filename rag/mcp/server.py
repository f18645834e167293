"""The library in MCP's terms."""

from collections.abc import Callable
from typing import Any, TypeVar

from channels.db import database_sync_to_async
from mcp import MCPError, types
from mcp.server.lowlevel import Server
from pydantic import ValidationError

from rag.mcp import library
from wolfmed.accounts.models import User
from wolfmed.errors import UserError

Result = TypeVar("Result")
MARKDOWN = "text/markdown"

DOCS_LIST = types.Resource(
    uri=library.DOCS_LIST, name="list", title="The course documents", mime_type=MARKDOWN
)
SEARCH = types.Tool(
    name="search",
    description="Find passages in the student's notes, materials and course documents. "
    "Each hit names its document and page: cite them.",
    input_schema=library.SearchArguments.model_json_schema(),
    output_schema=library.SearchResult.model_json_schema(),
    annotations=types.ToolAnnotations(read_only_hint=True),
)


async def _in_thread(function: Callable[..., Result], *arguments: Any) -> Result:
    result: Result = await database_sync_to_async(function, thread_sensitive=False)(*arguments)
    return result


def server_for(user: User, origin: str) -> Server[Any]:
    async def list_resources(
        context: Any, params: types.PaginatedRequestParams | None
    ) -> types.ListResourcesResult:
        cursor = (params and params.cursor) or ""
        page, next_cursor = await _in_thread(library.resources_after, user, cursor)
        listed = [
            types.Resource(
                uri=library.public_uri(resource.uri),
                name=resource.title,
                description=resource.preview,
                mime_type=MARKDOWN,
            )
            for resource in page
        ]
        return types.ListResourcesResult(
            resources=listed if cursor else [DOCS_LIST, *listed], next_cursor=next_cursor
        )

    async def read_resource(
        context: Any, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        try:
            text = await _in_thread(library.text_of, user, params.uri)
        except UserError as error:
            raise MCPError(types.INVALID_PARAMS, str(error)) from None
        contents = types.TextResourceContents(uri=params.uri, text=text, mime_type=MARKDOWN)
        return types.ReadResourceResult(contents=[contents])

    async def list_tools(context: Any, params: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[SEARCH])

    async def call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        if params.name != SEARCH.name:
            raise MCPError(types.INVALID_PARAMS, "The only tool is `search`.")
        try:
            arguments = library.SearchArguments.model_validate(params.arguments or {})
            result = await _in_thread(library.find, user, arguments, origin)
        except (UserError, ValidationError) as error:
            return types.CallToolResult(content=[types.TextContent(text=str(error))], is_error=True)
        return types.CallToolResult(
            content=[types.TextContent(text=result.model_dump_json())],
            structured_content=result.model_dump(),
        )

    return Server(
        "wolfmed",
        on_list_resources=list_resources,
        on_read_resource=read_resource,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
