"""A few small requests that show whether the configured services work."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from pydantic import BaseModel

from wolfmed.llm.client import ModelClient
from wolfmed.llm.embeddings import Embedder, get_embedder
from wolfmed.llm.errors import BadReply
from wolfmed.llm.file_search import FileSearchStore, get_store
from wolfmed.llm.messages import Request, ToolResult, ToolResults, ToolSpec, UserMessage

WARD_CODE = "4172"
WARD_TOOL = ToolSpec(
    "get_ward_code",
    "Returns the code of a hospital ward.",
    {"type": "object", "properties": {"ward": {"type": "string"}}, "required": ["ward"]},
)


class Organ(BaseModel):
    name: str
    chambers: int


def checks(client: ModelClient | None) -> Iterator[tuple[str, Callable[[], str]]]:
    """Yields the named checks, each of which returns what it saw or raises a `ModelError`."""
    if client:
        yield "streaming", partial(_streaming, client)
        yield "tool round trip", partial(_tool_round_trip, client)
        yield "structured output", partial(_structured_output, client)
        if store := get_store(client.sender):
            yield "File Search", partial(_file_search, store)
    if embedder := get_embedder():
        yield "embeddings", partial(_embeddings, embedder)


def _streaming(client: ModelClient) -> str:
    chunks: list[str] = []
    request = Request("", (UserMessage("In two sentences, what does the heart do?"),))
    client.generate(request, on_text=chunks.append, on_discard=chunks.clear)
    return f"{len(chunks)} chunks"


def _tool_round_trip(client: ModelClient) -> str:
    question = UserMessage("What is the code of the cardiology ward?")
    request = Request("Use the tool, then tell the user its result.", (question,), (WARD_TOOL,))
    reply = client.generate(request)
    if not reply.tool_calls:
        raise BadReply("the model did not call the tool")
    results = ToolResults(tuple(ToolResult(call, WARD_CODE) for call in reply.tool_calls))
    follow_up = replace(request, messages=(question, reply, results), may_call_tools=False)
    if WARD_CODE not in client.generate(follow_up).text:
        raise BadReply("the model did not use the tool's result")
    return "the result was used"


def _structured_output(client: ModelClient) -> str:
    client.generate_json("", "Name the organ that pumps blood, and count its chambers.", Organ)
    return "valid JSON"


def _file_search(store: FileSearchStore) -> str:
    keys = [document.key for document in store.documents() if document.ready and document.key]
    if not keys:
        raise BadReply("the store holds no indexed document; run sync_file_search")
    found = store.retrieve("What are the main topics of these documents?", keys[:2])
    if not found.chunks:
        raise BadReply("nothing was retrieved from the chosen documents")
    return f"{len(found.chunks)} passages"


def _embeddings(embedder: Embedder) -> str:
    vectors = embedder.embed_documents(["heart", "lungs"])
    return f"{embedder.name}, {vectors.shape[1]} dimensions"
