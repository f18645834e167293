"""Django's settings that are the same in every deployment."""

from pathlib import Path

from wolfmed.settings.environment import ASSETS_DIR, PACKAGE_DIR, env

INSTALLED_APPS = [
    "wolfmed",
]

LANGUAGE_CODE = env.str("WOLFMED_LANGUAGE", default="pl")
