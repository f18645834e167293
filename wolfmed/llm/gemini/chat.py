"""A conversation in Gemini's terms."""

from typing import Any

from google.genai import types
from pydantic_core import to_json, to_jsonable_python

from wolfmed.llm.exchange import ReplyChannel
from wolfmed.llm.gemini.connection import connection
from wolfmed.llm.gemini.replies import read_reply
from wolfmed.llm.messages import Message, ModelMessage, Request, ToolResult, UserMessage
from wolfmed.llm.schemas import with_reduced_schemas


def generate(model: str, request: Request, channel: ReplyChannel) -> ModelMessage:
    contents = [_content(message) for message in request.messages]
    config = _config(with_reduced_schemas(request))
    with connection() as client:
        if channel.streams:
            stream = client.models.generate_content_stream(
                model=model, contents=contents, config=config
            )
            return read_reply(stream, channel)
        response = client.models.generate_content(model=model, contents=contents, config=config)
        return read_reply([response], channel)


def base_config(system: str) -> types.GenerateContentConfig:
    return types.GenerateContentConfig(
        system_instruction=system or None,
        thinking_config=types.ThinkingConfig(thinking_level=types.ThinkingLevel.LOW),
        # Both would make requests that nobody counts.
        automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        automatic_continuation=False,
    )


def _config(request: Request) -> types.GenerateContentConfig:
    config = base_config(request.system)
    if request.tools:
        declarations = [
            types.FunctionDeclaration(
                name=tool.name, description=tool.description, parameters_json_schema=tool.parameters
            )
            for tool in request.tools
        ]
        modes = types.FunctionCallingConfigMode
        mode = modes.AUTO if request.may_call_tools else modes.NONE
        config.tools = [types.Tool(function_declarations=declarations)]
        config.tool_config = types.ToolConfig(
            function_calling_config=types.FunctionCallingConfig(mode=mode)
        )
    if request.json_schema:
        config.response_mime_type = "application/json"
        config.response_json_schema = request.json_schema
    return config


def _content(message: Message) -> types.Content:
    if isinstance(message, UserMessage):
        return types.Content(role="user", parts=[types.Part(text=message.text)])
    if isinstance(message, ModelMessage):
        if message.provider_data:
            return types.Content.model_validate_json(message.provider_data)
        parts = [types.Part(text=message.text)] if message.text else []
        for call in message.tool_calls:
            function = types.FunctionCall(id=call.id, name=call.name, args=call.arguments)
            parts.append(types.Part(function_call=function))
        return types.Content(role="model", parts=parts)
    return types.Content(role="user", parts=[_tool_result(result) for result in message.results])


def _tool_result(result: ToolResult) -> types.Part:
    response: dict[str, Any]
    if result.error is not None:
        response = {"error": result.error}
    elif '"$ref"' in (as_text := to_json(result.output).decode()):
        # The service reads a `$ref` key as a pointer to a file, and refuses the request.
        response = {"output": as_text}
    else:
        response = {"output": to_jsonable_python(result.output)}
    call = result.call
    return types.Part(
        function_response=types.FunctionResponse(id=call.id, name=call.name, response=response)
    )
