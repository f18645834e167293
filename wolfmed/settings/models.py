"""Which language model answers, and how it is reached. See docs/models.md."""

from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from wolfmed.settings.environment import env, positive_int


def _text(name: str) -> str:
    return str(env.str(name, default="")).strip()


def _url(name: str) -> str:
    url = _text(name)
    parts = urlsplit(url)
    if url and not (parts.scheme in ("http", "https") and parts.hostname):
        raise ImproperlyConfigured(f"{name} must be an address starting with http:// or https://.")
    return url


GEMINI_API_KEY = _text("GOOGLE_API_KEY") or _text("GEMINI_API_KEY")
GEMINI_BASE_URL = _url("GOOGLE_GEMINI_BASE_URL")

WOLFMED_OPENAI_BASE_URL = _url("WOLFMED_OPENAI_BASE_URL")
WOLFMED_OPENAI_API_KEY = _text("WOLFMED_OPENAI_API_KEY")
WOLFMED_OPENAI_MAX_TOKENS = positive_int("WOLFMED_OPENAI_MAX_TOKENS", 2048)
if WOLFMED_OPENAI_BASE_URL and not _text("WOLFMED_MODEL"):
    raise ImproperlyConfigured(
        "Set WOLFMED_MODEL to the model that WOLFMED_OPENAI_BASE_URL serves."
    )

WOLFMED_MODEL = _text("WOLFMED_MODEL") or "gemini-3.8-flash"
# The smaller budget leaves room for instructions and the reply in a window of 8,192 tokens.
WOLFMED_CONTEXT_CHARS = positive_int(
    "WOLFMED_CONTEXT_CHARS", 8_000 if WOLFMED_OPENAI_BASE_URL else 200_000
)
WOLFMED_MODEL_TIMEOUT_SECONDS = positive_int("WOLFMED_MODEL_TIMEOUT_SECONDS", 180)
WOLFMED_MODEL_BACKOFF_MS = positive_int("WOLFMED_MODEL_BACKOFF_MS", 2000)

WOLFMED_EMBEDDING_MODEL = _text("WOLFMED_EMBEDDING_MODEL")
WOLFMED_EMBEDDING_BASE_URL = _url("WOLFMED_EMBEDDING_BASE_URL")
WOLFMED_EMBEDDING_API_KEY = _text("WOLFMED_EMBEDDING_API_KEY")

WOLFMED_FILE_SEARCH_STORE = _text("WOLFMED_FILE_SEARCH_STORE")
