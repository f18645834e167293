"""Small requests and listeners that the model tests share."""

from pydantic import BaseModel

from wolfmed.llm.client import ModelClient
from wolfmed.llm.messages import Request, ToolResult, ToolResults, ToolSpec, UserMessage
from wolfmed.llm.providers import get_provider

SEARCH = ToolSpec(
    "search",
    "Searches the library.",
    {"type": "object", "properties": {"query": {"type": "string", "maxLength": 200}}},
)
QUESTION = Request("Be brief.", (UserMessage("Ile jam ma serce?"),))
WITH_TOOLS = Request("Be brief.", QUESTION.messages, (SEARCH,))


class Place(BaseModel):
    city: str
    country: str


class Screen:
    """What a student would see of a stream."""

    def __init__(self):
        self.chunks = []
        self.discards = 0
        self.listeners = {"on_text": self.chunks.append, "on_discard": self._discard}

    def _discard(self):
        self.chunks.clear()
        self.discards += 1

    @property
    def text(self):
        return "".join(self.chunks)


def new_client(**options):
    return ModelClient(get_provider(), **options)


def answering(reply, output="found"):
    results = ToolResults(tuple(ToolResult(call, output) for call in reply.tool_calls))
    return Request("Be brief.", (*QUESTION.messages, reply, results), (SEARCH,))
