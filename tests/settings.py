import atexit
import gc
import os
import shutil
import tempfile

# The default threshold spends a tenth of the suite's time on collecting garbage.
gc.set_threshold(50_000)

# The suite must never reach a developer's own data or a paid model.
for name in list(os.environ):
    if name.startswith(("WOLFMED_", "GOOGLE_", "GEMINI_", "OPENAI_", "EMAIL_URL")):
        del os.environ[name]
# Wolfmed moves `tempfile` under its data folder, where another user's service cannot go.
os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", tempfile.gettempdir())
os.environ["WOLFMED_DATA_DIR"] = tempfile.mkdtemp(prefix="wolfmed-tests-")
# Tests that convert files ask for the `libreoffice` fixture.
os.environ["WOLFMED_LIBREOFFICE"] = "off"
os.environ["WOLFMED_LANGUAGE"] = "en"
os.environ.setdefault("SECRET_KEY", "only-for-tests")
atexit.register(shutil.rmtree, os.environ["WOLFMED_DATA_DIR"], ignore_errors=True)

from wolfmed.settings import *  # noqa: E402, F403

# Or every test client would index the static files.
WHITENOISE_AUTOREFRESH = True
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Tests run queued jobs themselves.
CELERY_BROKER_URL = "memory://localhost"
