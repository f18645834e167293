"""What a provider must do, and which one is configured."""

from typing import Protocol

from django.conf import settings

from wolfmed.llm.exchange import Channel
from wolfmed.llm.messages import ModelMessage, Request


class Provider(Protocol):
    name: str
    context_chars: int
    reads_files: bool

    def generate(self, request: Request, channel: Channel) -> ModelMessage:
        """Make exactly one request. Raise a `ModelError` if it fails."""
        ...


class Gemini:
    reads_files = True

    def __init__(self) -> None:
        self.name: str = settings.WOLFMED_MODEL
        self.context_chars: int = settings.WOLFMED_CONTEXT_CHARS

    def generate(self, request: Request, channel: Channel) -> ModelMessage:
        # The SDK is slow to import and large, and a page that only names the model needs none.
        from wolfmed.llm.gemini.chat import generate

        return generate(self.name, request, channel)


def get_provider() -> Provider | None:
    """None means source-only mode."""
    return Gemini() if settings.GEMINI_API_KEY else None
