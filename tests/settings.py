import atexit
import os
import shutil
import tempfile

# The suite must never reach a developer's own data or a paid model.
for name in list(os.environ):
    if name.startswith(("WOLFMED_", "GOOGLE_", "GEMINI_", "OPENAI_", "EMAIL_URL")):
        del os.environ[name]
os.environ["WOLFMED_DATA_DIR"] = tempfile.mkdtemp(prefix="wolfmed-tests-")
os.environ["WOLFMED_LANGUAGE"] = "en"
os.environ.setdefault("SECRET_KEY", "only-for-tests")
atexit.register(shutil.rmtree, os.environ["WOLFMED_DATA_DIR"], ignore_errors=True)

from wolfmed.settings import *  # noqa: E402, F403
from wolfmed.settings import DATA_DIR, DATABASES, EMBEDDED  # noqa: E402

if EMBEDDED:
    # A file, as in use: SQLite in memory locks differently between threads.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Tests run queued jobs themselves.
CELERY_BROKER_URL = "memory://localhost"
