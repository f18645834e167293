"""What a provider must do, and which one is configured.

The SDKs are large and slow to load, so only a process that asks a model imports its `chat_module`.
"""

from typing import Protocol

from django.conf import settings

from wolfmed.llm.exchange import ReplyChannel
from wolfmed.llm.messages import ModelMessage, Request


class Provider(Protocol):
    name: str
    context_chars: int
    chat_module: str

    def generate(self, request: Request, channel: ReplyChannel) -> ModelMessage:
        """Makes exactly one request, and raises a `ModelError` if it fails."""
        ...


class Gemini:
    chat_module = "wolfmed.llm.gemini.chat"

    def __init__(self) -> None:
        self.name: str = settings.WOLFMED_MODEL
        self.context_chars: int = settings.WOLFMED_CONTEXT_CHARS

    def generate(self, request: Request, channel: ReplyChannel) -> ModelMessage:
        from wolfmed.llm.gemini.chat import generate

        return generate(self.name, request, channel)


class OpenAICompatible:
    chat_module = "wolfmed.llm.compatible.chat"

    def __init__(self) -> None:
        self.name: str = settings.WOLFMED_MODEL
        self.context_chars: int = settings.WOLFMED_CONTEXT_CHARS

    def generate(self, request: Request, channel: ReplyChannel) -> ModelMessage:
        from wolfmed.llm.compatible.chat import generate

        return generate(self.name, request, channel)


def get_provider() -> Provider | None:
    """Returns the provider, preferring one's own server to Gemini, or None for source-only."""
    if settings.WOLFMED_OPENAI_BASE_URL:
        return OpenAICompatible()
    return Gemini() if settings.GEMINI_API_KEY else None
