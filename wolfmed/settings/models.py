"""Which language model answers, and how it is reached. See docs/configuration.md."""

from django.core.exceptions import ImproperlyConfigured

from wolfmed.settings.environment import address, choice, positive_int, text

GEMINI_API_KEY = text("GOOGLE_API_KEY") or text("GEMINI_API_KEY")
GEMINI_BASE_URL = address("GOOGLE_GEMINI_BASE_URL")

WOLFMED_OPENAI_BASE_URL = address("WOLFMED_OPENAI_BASE_URL")
WOLFMED_OPENAI_API_KEY = text("WOLFMED_OPENAI_API_KEY")
WOLFMED_OPENAI_MAX_TOKENS = positive_int("WOLFMED_OPENAI_MAX_TOKENS", 2048)
WOLFMED_OPENAI_REASONING = choice(
    "WOLFMED_OPENAI_REASONING", ("none", "low", "medium", "high", "default"), "none"
)
if WOLFMED_OPENAI_BASE_URL and not text("WOLFMED_MODEL"):
    raise ImproperlyConfigured(
        "Set WOLFMED_MODEL to the model that WOLFMED_OPENAI_BASE_URL serves."
    )

WOLFMED_MODEL = text("WOLFMED_MODEL") or "gemini-3.8-flash"
# The smaller budget leaves room for instructions, searches and the reply in 16,384 tokens.
WOLFMED_CONTEXT_CHARS = positive_int(
    "WOLFMED_CONTEXT_CHARS", 8_000 if WOLFMED_OPENAI_BASE_URL else 200_000
)
WOLFMED_MODEL_TIMEOUT_SECONDS = positive_int("WOLFMED_MODEL_TIMEOUT_SECONDS", 180)
WOLFMED_MODEL_BACKOFF_MS = positive_int("WOLFMED_MODEL_BACKOFF_MS", 2000)

WOLFMED_EMBEDDING_MODEL = text("WOLFMED_EMBEDDING_MODEL")
WOLFMED_EMBEDDING_BASE_URL = address("WOLFMED_EMBEDDING_BASE_URL")
WOLFMED_EMBEDDING_API_KEY = text("WOLFMED_EMBEDDING_API_KEY")

WOLFMED_FILE_SEARCH_STORE = text("WOLFMED_FILE_SEARCH_STORE")
