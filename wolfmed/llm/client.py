"""The one way the rest of Wolfmed talks to a language model."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from wolfmed.llm.errors import BadReply
from wolfmed.llm.exchange import ReplyChannel
from wolfmed.llm.messages import ModelMessage, Request, UserMessage
from wolfmed.llm.providers import Provider
from wolfmed.llm.replay import Replays, ReplyStore
from wolfmed.llm.sender import Sender

__all__ = ["ModelClient", "ReplyStore"]

Shape = TypeVar("Shape", bound=BaseModel)


class ModelClient:
    """Makes one run's model requests from any thread, and calls back on the calling thread.

    `deadline` is on `time.monotonic`. `check` is called several times a second while a request
    is under way, and raises to stop the run. Failures are `ModelError`s.
    """

    def __init__(
        self,
        provider: Provider,
        *,
        deadline: float | None = None,
        check: Callable[[], None] | None = None,
        log: Callable[[str], None] | None = None,
        store: ReplyStore | None = None,
        requests_per_minute: float | None = None,
    ) -> None:
        self.name = provider.name
        self.context_chars = provider.context_chars
        self.sender = Sender(
            deadline=deadline, check=check, log=log, requests_per_minute=requests_per_minute
        )
        self.usage = self.sender.usage
        self._provider = provider
        self._replays = Replays(provider.name, store)

    def generate(
        self,
        request: Request,
        *,
        on_text: Callable[[str], None] | None = None,
        on_discard: Callable[[], None] | None = None,
    ) -> ModelMessage:
        """Returns the model's reply, streaming it to `on_text`. `on_discard` voids that text."""
        return self._generate(request, _require_content, on_text, on_discard)

    def generate_json(
        self,
        system: str,
        prompt: str,
        schema: type[Shape],
        *,
        max_items: Mapping[str, int] | None = None,
    ) -> Shape:
        """Returns the model's reply as a `schema`. `max_items` only hints at lists' lengths."""
        described = schema.model_json_schema()
        for shape in (described, *described.get("$defs", {}).values()):
            for name, most in (max_items or {}).items():
                if name in shape.get("properties", ()):
                    shape["properties"][name]["maxItems"] = most
        request = Request(system, (UserMessage(prompt),), json_schema=described)
        return _parse(self._generate(request, lambda reply: _parse(reply, schema)), schema)

    def _generate(
        self,
        request: Request,
        validate: Callable[[ModelMessage], object],
        on_text: Callable[[str], None] | None = None,
        on_discard: Callable[[], None] | None = None,
    ) -> ModelMessage:
        self.sender.check()
        key = self._replays.next_key(request)
        if reply := self._replays.get(key):
            self.sender.log(f"{self.name}: replayed a saved reply")
            if on_text and reply.text:
                on_text(reply.text)
            return reply

        def ask(channel: ReplyChannel) -> ModelMessage:
            reply = self._provider.generate(request, channel)
            if reply.tool_calls and not (request.tools and request.may_call_tools):
                raise BadReply("a tool call where none was allowed")
            validate(reply)
            return reply

        reply = self.sender.send(self.name, ask, on_text=on_text, on_discard=on_discard)
        self._replays.put(key, reply)
        return reply


def _require_content(reply: ModelMessage) -> None:
    if not reply.text.strip() and not reply.tool_calls:
        raise BadReply("out of tokens before any text" if reply.truncated else "an empty reply")


def _parse(reply: ModelMessage, schema: type[Shape]) -> Shape:
    if reply.truncated:
        raise BadReply("out of tokens before the JSON ended")
    try:
        return schema.model_validate_json(reply.text)
    except ValidationError as error:
        # Pydantic's own message quotes the reply, which may quote a document.
        faults = ", ".join(sorted({fault["type"] for fault in error.errors()}))
        raise BadReply(f"not a valid {schema.__name__} ({faults})") from None
