"""Reads Gemini's responses, whole or streamed, and judges how they ended."""

from collections.abc import Iterable

from google.genai import types

from wolfmed.llm.errors import (
    BadReply,
    ModelError,
    ModelMisconfigured,
    ModelRefused,
    ModelUnavailable,
    Recitation,
)
from wolfmed.llm.exchange import ReplyChannel
from wolfmed.llm.messages import ModelMessage, ToolCall
from wolfmed.text import with_unstorable_marked

TRUNCATED = {"MAX_TOKENS", "CONTINUATION"}
REFUSALS = (
    "SAFETY",
    "BLOCKLIST",
    "PROHIBITED_CONTENT",
    "SPII",
    "LANGUAGE",
    "ESCALATION",
    "MODEL_ARMOR",
)
# Any other ending, a malformed call or a reason not yet invented, is a bad reply.
FAILURES: dict[str, type[ModelError]] = {
    **dict.fromkeys(REFUSALS, ModelRefused),
    "RECITATION": Recitation,
    "MISSING_THOUGHT_SIGNATURE": ModelMisconfigured,
    "PUP_LIMITED_DISABLED": ModelMisconfigured,
}


def read_reply(
    responses: Iterable[types.GenerateContentResponse], channel: ReplyChannel
) -> ModelMessage:
    parts: list[types.Part] = []
    reason = None
    for response in responses:
        _count_tokens(response.usage_metadata, channel)
        if response.prompt_feedback and (block := response.prompt_feedback.block_reason):
            raise ModelRefused(f"prompt blocked, {block.value}")
        for candidate in response.candidates or []:
            arrived = [
                _storable(part) for part in (candidate.content and candidate.content.parts) or []
            ]
            parts += arrived
            reason = candidate.finish_reason or reason
            channel.emit(_text(arrived))
    if reason is None:
        raise ModelUnavailable("the reply ended without a finish reason")
    if reason.value != "STOP" and reason.value not in TRUNCATED:
        raise FAILURES.get(reason.value, BadReply)(f"finish reason {reason.value}")
    calls = [part.function_call for part in parts if part.function_call]
    return ModelMessage(
        text=_text(parts),
        tool_calls=tuple(ToolCall(call.name or "", call.args or {}, call.id) for call in calls),
        provider_data=types.Content(role="model", parts=parts).model_dump_json(exclude_none=True),
        truncated=reason.value in TRUNCATED,
    )


def _storable(part: types.Part) -> types.Part:
    fields = part.model_dump(exclude_none=True)
    marked = with_unstorable_marked(fields)
    return part if marked == fields else types.Part.model_validate(marked)


def _text(parts: list[types.Part]) -> str:
    return "".join(part.text for part in parts if part.text and not part.thought)


def _count_tokens(
    usage: types.GenerateContentResponseUsageMetadata | None, channel: ReplyChannel
) -> None:
    # Each event of a stream carries the totals so far.
    if usage:
        read = (usage.prompt_token_count or 0) + (usage.tool_use_prompt_token_count or 0)
        written = (usage.candidates_token_count or 0) + (usage.thoughts_token_count or 0)
        channel.input_tokens = max(channel.input_tokens, read)
        channel.output_tokens = max(channel.output_tokens, written)
