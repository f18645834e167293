"""The product's settings, less what would stop a suite from signing up many students quickly."""

from wolfmed.settings import *  # noqa: F403

ACCOUNT_RATE_LIMITS = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
