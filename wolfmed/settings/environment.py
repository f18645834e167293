"""Where the code and the data are, and how settings are read from the environment."""

import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured

# Lets annotations such as ModelAdmin[Note] be evaluated.
django_stubs_ext.monkeypatch()

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent.parent
IN_CHECKOUT = (PACKAGE_DIR.parent / "manage.py").exists()
# A wheel carries templates and static files inside the package.
ASSETS_DIR = PACKAGE_DIR.parent if IN_CHECKOUT else PACKAGE_DIR


def text(name: str) -> str:
    # Not `env.str`, which would take a key that starts with $ for another variable's name.
    return os.environ.get(name, "").strip()


def required(name: str, *, because_of: str) -> str:
    if not text(name):
        raise ImproperlyConfigured(f"{name} must be set when {because_of} is.")
    return text(name)


def positive_int(name: str, default: int) -> int:
    value = text(name) or str(default)
    if not value.isdecimal() or int(value) == 0:
        raise ImproperlyConfigured(f"{name} must be a whole number above zero, not {value!r}.")
    return int(value)


def choice(name: str, choices: Sequence[str], default: str) -> str:
    value = text(name).lower() or default
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def switch(name: str, *, default: bool) -> bool:
    return choice(name, ("true", "false", "1", "0"), str(int(default))) in ("true", "1")


def address(name: str, schemes: Sequence[str] = ("http", "https"), *, host: bool = True) -> str:
    """Reads a URL setting. Its error never repeats the value, which may hold a password."""
    url = text(name)
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in schemes and parts.port != 0 and (parts.hostname or not host)
    except ValueError:
        is_sound = False
    if url and not is_sound:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must be an address starting with {starts}.")
    return url
