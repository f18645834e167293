"""A conversation in the terms of the Chat Completions API."""

import json
from typing import Any

from django.conf import settings
from pydantic_core import to_json

from wolfmed.llm.compatible.connection import ReasoningRefused, connection
from wolfmed.llm.compatible.replies import read_reply
from wolfmed.llm.exchange import ReplyChannel
from wolfmed.llm.messages import Message, ModelMessage, Request, ToolCall, ToolResult, UserMessage
from wolfmed.llm.schemas import with_reduced_schemas

# The addresses and models that have refused `reasoning_effort`, and are not sent it again.
refuses_reasoning: set[tuple[str, str]] = set()


def generate(model: str, request: Request, channel: ReplyChannel) -> ModelMessage:
    server = settings.WOLFMED_OPENAI_BASE_URL, model
    # Without a bound in the grammar, a small model adds items until it runs out of tokens.
    request = with_reduced_schemas(request, keep=("minItems", "maxItems"))
    options = _options(request)
    # Ollama thinks unless told not to, and can spend the whole reply's tokens on it.
    if settings.WOLFMED_OPENAI_REASONING != "default" and server not in refuses_reasoning:
        options["reasoning_effort"] = settings.WOLFMED_OPENAI_REASONING
    try:
        return _generate(model, request, channel, options)
    except ReasoningRefused:
        refuses_reasoning.add(server)
        raise


def _generate(
    model: str, request: Request, channel: ReplyChannel, options: dict[str, Any]
) -> ModelMessage:
    messages: list[Any] = [turn for message in request.messages for turn in _turns(message)]
    if system := _system(request):
        messages.insert(0, {"role": "system", "content": system})
    with (
        connection(settings.WOLFMED_OPENAI_BASE_URL, settings.WOLFMED_OPENAI_API_KEY) as client,
        # Always a stream: a slow server then never looks hung, and closing it frees the server.
        client.chat.completions.create(
            model=model,
            messages=messages,
            max_tokens=settings.WOLFMED_OPENAI_MAX_TOKENS,
            stream=True,
            stream_options={"include_usage": True},
            **options,
        ) as stream,
    ):
        return read_reply(stream, channel)


def _system(request: Request) -> str:
    if not request.json_schema:
        return request.system
    # These servers turn the schema into a grammar; the model itself never sees its descriptions.
    schema = to_json(request.json_schema).decode()
    return f"{request.system}\n\nReply with JSON that follows this schema:\n{schema}".lstrip()


def _options(request: Request) -> dict[str, Any]:
    options: dict[str, Any] = {}
    # Ollama ignores `tool_choice`, so the only way to forbid a call is to offer no tools.
    if request.tools and request.may_call_tools:
        options["tools"] = [{"type": "function", "function": vars(tool)} for tool in request.tools]
        options["tool_choice"] = "auto"
    if request.json_schema:
        options["response_format"] = {
            "type": "json_schema",
            "json_schema": {"name": "reply", "schema": request.json_schema},
        }
    return options


def _turns(message: Message) -> list[dict[str, Any]]:
    if isinstance(message, UserMessage):
        return [{"role": "user", "content": message.text}]
    if isinstance(message, ModelMessage):
        turn: dict[str, Any] = {"role": "assistant", "content": message.text}
        if message.tool_calls:
            turn["tool_calls"] = [_call(call) for call in message.tool_calls]
        return [turn]
    return [_tool_result(result) for result in message.results]


def _call(call: ToolCall) -> dict[str, Any]:
    function = {"name": call.name, "arguments": json.dumps(call.arguments, ensure_ascii=False)}
    return {"id": call.id, "type": "function", "function": function}


def _tool_result(result: ToolResult) -> dict[str, Any]:
    content = {"output": result.output} if result.error is None else {"error": result.error}
    return {"role": "tool", "tool_call_id": result.call.id, "content": to_json(content).decode()}
