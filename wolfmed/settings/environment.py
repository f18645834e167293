"""Where the code and the data are, and how settings are read from the environment."""

from pathlib import Path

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


def positive_int(name: str, default: int) -> int:
    value = env.str(name, default="") or str(default)
    if not value.isdecimal() or int(value) == 0:
        raise ImproperlyConfigured(f"{name} must be a whole number above zero, not {value!r}.")
    return int(value)
