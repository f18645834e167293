"""What is said to a model and what it says back, in no provider's terms."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    parameters: dict[str, Any]


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: dict[str, Any]
    id: str | None = None


@dataclass(frozen=True)
class ToolResult:
    call: ToolCall
    output: Any = None
    error: str | None = None


@dataclass(frozen=True)
class UserMessage:
    text: str


@dataclass(frozen=True)
class ModelMessage:
    text: str
    tool_calls: tuple[ToolCall, ...] = ()
    # The turn exactly as the provider sent it, thought signatures included, to be sent back.
    provider_data: str | None = None
    # The model ran out of tokens before it finished.
    truncated: bool = False


@dataclass(frozen=True)
class ToolResults:
    """The answers to all calls of the turn before, in their order."""

    results: tuple[ToolResult, ...]


Message = UserMessage | ModelMessage | ToolResults


@dataclass(frozen=True)
class Request:
    system: str
    messages: tuple[Message, ...]
    tools: tuple[ToolSpec, ...] = ()
    # False keeps the tools declared, as their earlier calls require, but forbids new calls.
    may_call_tools: bool = True
    json_schema: dict[str, Any] | None = None


@dataclass
class Usage:
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
