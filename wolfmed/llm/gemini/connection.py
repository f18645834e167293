"""The SDK client, and its failures in Wolfmed's terms."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import httpx2
from django.conf import settings
from google import genai
from google.genai import errors, types
from pydantic import ValidationError

from wolfmed.llm.errors import (
    NO_CREDIT,
    CreditUsedUp,
    KeyRejected,
    ModelError,
    ModelUnavailable,
    QuotaExhausted,
    RequestTooLarge,
    UnknownStore,
    error_for_status,
)

PUBLIC_URL = "https://generativelanguage.googleapis.com/"
TOO_LARGE = re.compile(r"exceeds the maximum number of tokens|payload size exceeds")
RETRY_DELAY = re.compile(r'"retryDelay": "(\d+(?:\.\d+)?)s"')


@contextmanager
def connection() -> Iterator[genai.Client]:
    """Yields a client, and raises any failure of the service in the block as a `ModelError`."""
    client = _client(
        settings.GEMINI_API_KEY,
        settings.GEMINI_BASE_URL or PUBLIC_URL,
        settings.WOLFMED_MODEL_TIMEOUT_SECONDS,
    )
    try:
        yield client
    except errors.APIError as error:
        raise _as_model_error(error) from error
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise ModelUnavailable(type(error).__name__) from error
    except (json.JSONDecodeError, errors.UnknownApiResponseError, ValidationError) as error:
        raise ModelUnavailable("the reply was not the service's JSON") from error


@lru_cache(maxsize=4)
def _client(api_key: str, base_url: str, timeout_seconds: int) -> genai.Client:
    # Everything is explicit, or the SDK would take it from the environment.
    options = types.HttpOptions(
        api_version="v1beta", base_url=base_url, timeout=timeout_seconds * 1000
    )
    return genai.Client(api_key=api_key, vertexai=False, http_options=options)


# A forked worker must not share its parent's connections.
os.register_at_fork(after_in_child=_client.cache_clear)


def _as_model_error(error: errors.APIError) -> ModelError:
    detail = f"HTTP {error.code}"
    body = json.dumps(error.details, default=str)
    if "API_KEY_INVALID" in body:
        return KeyRejected(f"{detail}, API_KEY_INVALID")
    if error.code == 429 and "PerDay" in body:
        return QuotaExhausted(f"{detail}, daily quota")
    if error.code == 429 and "PerMinute" not in body and NO_CREDIT.search(body):
        return CreditUsedUp(f"{detail}, no credit")
    if error.code == 403 and "may not exist" in body:
        return UnknownStore(f"{detail}, no such store or document")
    if error.code == 400 and TOO_LARGE.search(body):
        return RequestTooLarge(f"{detail}, too much input")
    delay = RETRY_DELAY.search(body)
    return error_for_status(error.code or 500, detail, float(delay[1]) if delay else 0)
