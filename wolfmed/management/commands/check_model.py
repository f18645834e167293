from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from wolfmed.llm.client import ModelClient
from wolfmed.llm.diagnosis import checks
from wolfmed.llm.errors import ModelError
from wolfmed.llm.providers import get_provider


class Command(BaseCommand):
    help = "Try the configured model with a few small requests. No student's text is sent."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        provider = get_provider()
        log = self.stdout.write if options["verbosity"] > 1 else None
        client = ModelClient(provider, log=log) if provider else None
        steps = list(checks(client))
        if not steps:
            raise CommandError(
                "No model is configured. Set GOOGLE_API_KEY, or WOLFMED_OPENAI_BASE_URL and "
                "WOLFMED_MODEL."
            )
        for name, check in steps:
            try:
                self.stdout.write(f"{name}: ok ({check()})")
            except ModelError as error:
                raise CommandError(f"{name} failed: {_cause(error)}") from error
        if client:
            usage = client.usage
            self.stdout.write(
                f"{client.name}: {usage.requests} requests, {usage.input_tokens} tokens in, "
                f"{usage.output_tokens} out"
            )


def _cause(error: ModelError) -> str:
    """Returns the cause in the service's words, which logs omit as they may quote a document."""
    said = str(getattr(error.__cause__, "message", None) or error.__cause__ or "")
    for key in (
        settings.GEMINI_API_KEY,
        settings.WOLFMED_OPENAI_API_KEY,
        settings.WOLFMED_EMBEDDING_API_KEY,
    ):
        said = said.replace(key, "[key]") if key else said
    return " ".join(f"{error.detail}. {said[:300]}".split())
