"""Reads a Chat Completions stream, in which tool calls arrive in fragments."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from openai.types.chat import ChatCompletionChunk
from openai.types.chat.chat_completion_chunk import ChoiceDeltaToolCall

from wolfmed.llm.errors import BadReply, ModelRefused, ModelUnavailable
from wolfmed.llm.exchange import ReplyChannel
from wolfmed.llm.messages import ModelMessage, ToolCall
from wolfmed.text import with_unstorable_marked


@dataclass
class PartialCall:
    id: str = ""
    name: str = ""
    arguments: str = ""

    def add(self, fragment: ChoiceDeltaToolCall) -> None:
        self.id = fragment.id or self.id
        if fragment.function:
            self.name = fragment.function.name or self.name
            self.arguments += fragment.function.arguments or ""

    def finish(self, index: int) -> ToolCall:
        try:
            arguments = json.loads(self.arguments or "{}")
        except (ValueError, RecursionError):
            arguments = None
        if not isinstance(arguments, dict):
            raise BadReply("a tool call with malformed arguments")
        return ToolCall(*with_unstorable_marked([self.name, arguments, self.id or f"call_{index}"]))


def read_reply(chunks: Iterable[ChatCompletionChunk], channel: ReplyChannel) -> ModelMessage:
    text = ""
    calls: defaultdict[int, PartialCall] = defaultdict(PartialCall)
    reason = None
    for chunk in chunks:
        if chunk.usage:
            channel.input_tokens = chunk.usage.prompt_tokens or 0
            channel.output_tokens = chunk.usage.completion_tokens or 0
        for choice in chunk.choices or []:
            reason = choice.finish_reason or reason
            if delta := choice.delta:
                arrived = with_unstorable_marked(delta.content or "")
                text += arrived
                channel.emit(arrived)
                for fragment in delta.tool_calls or []:
                    calls[fragment.index].add(fragment)
    if reason is None:
        raise ModelUnavailable("the reply ended without a finish reason")
    if reason == "content_filter":
        raise ModelRefused("finish reason content_filter")
    if reason not in ("stop", "tool_calls", "length"):
        raise BadReply(f"finish reason {reason}")
    finished = tuple(call.finish(index) for index, call in calls.items())
    return ModelMessage(text, finished, truncated=reason == "length")
