"""The client for an OpenAI-compatible server, and its failures in Wolfmed's terms."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import httpx2
import openai
from django.conf import settings

from wolfmed.llm.errors import (
    NO_CREDIT,
    BadReply,
    CreditUsedUp,
    ModelError,
    ModelMisconfigured,
    ModelUnavailable,
    RequestTooLarge,
    ToolCallsDisabled,
    error_for_status,
)

TOO_LARGE = re.compile(r"context[ _](size|length|window)|too large to process", re.IGNORECASE)

NO_REASONING_CONTROL = re.compile(r"reasoning|think", re.IGNORECASE)


class ReasoningRefused(BadReply):
    """The server does not take the `reasoning_effort` that it was sent."""


@contextmanager
def connection(base_url: str, api_key: str) -> Iterator[openai.OpenAI]:
    """Yields a client, and raises any failure of the server in the block as a `ModelError`."""
    if not base_url:
        raise ModelMisconfigured("no base URL")
    try:
        yield _client(base_url, api_key, settings.WOLFMED_MODEL_TIMEOUT_SECONDS)
    except openai.APIError as error:
        raise _as_model_error(error) from error
    except (httpx2.HTTPError, json.JSONDecodeError) as error:
        raise ModelUnavailable(type(error).__name__) from error


@lru_cache(maxsize=4)
def _client(base_url: str, api_key: str, timeout_seconds: int) -> openai.OpenAI:
    # Given no key, the SDK would send this server OPENAI_API_KEY from the environment.
    return openai.OpenAI(
        base_url=base_url, api_key=api_key or "none", timeout=timeout_seconds, max_retries=0
    )


# A forked worker must not share its parent's connections.
os.register_at_fork(after_in_child=_client.cache_clear)


def _as_model_error(error: openai.APIError) -> ModelError:
    if TOO_LARGE.search(error.message):
        return RequestTooLarge("more input than the server's context holds")
    if not isinstance(error, openai.APIStatusError):
        return ModelUnavailable(type(error).__name__)
    wait = error.response.headers.get("retry-after", "")
    status = error.status_code
    if status == 429 and NO_CREDIT.search(error.message):
        return CreditUsedUp("HTTP 429, no credit")
    if "--enable-auto-tool-choice" in error.message:
        return ToolCallsDisabled(f"HTTP {status}, tool calls are off")
    if status in (400, 422) and NO_REASONING_CONTROL.search(error.message):
        return ReasoningRefused(f"HTTP {status}, reasoning_effort was refused")
    return error_for_status(status, f"HTTP {status}", int(wait) if wait.isdecimal() else 0)
