"""Which language model answers, and how it is reached."""

from wolfmed.settings.environment import env, positive_int

GEMINI_API_KEY = env.str("GOOGLE_API_KEY", default="") or env.str("GEMINI_API_KEY", default="")
GEMINI_BASE_URL = env.str("GOOGLE_GEMINI_BASE_URL", default="")
WOLFMED_MODEL = env.str("WOLFMED_MODEL", default="gemini-3.8-flash")
WOLFMED_CONTEXT_CHARS = positive_int("WOLFMED_CONTEXT_CHARS", 200_000)
WOLFMED_MODEL_TIMEOUT_SECONDS = positive_int("WOLFMED_MODEL_TIMEOUT_SECONDS", 180)
WOLFMED_MODEL_BACKOFF_MS = positive_int("WOLFMED_MODEL_BACKOFF_MS", 2000)
