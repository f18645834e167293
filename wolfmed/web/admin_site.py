"""The admin, in which every search ignores letter case and diacritics."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from django.contrib import admin
from django.db.models import Field, Model
from django.db.models.lookups import Regex

from wolfmed.text import fold

MAX_TERM_CHARS = 200
# Latin, Greek and Cyrillic letters end here.
_LAST_LETTER = 0x4FF


class ContainsFolded(Regex):
    """Finds a term by a pattern that lists each letter's forms.

    SQLite knows the case of ASCII letters only, and PostgreSQL's knowledge depends on its locale.
    """

    def get_prep_lookup(self) -> str:
        return "".join(map(_pattern_for, fold(self.rhs[:MAX_TERM_CHARS])))


Field.register_lookup(ContainsFolded, "contains_folded")


@cache
def _pattern_for(character: str) -> str:
    if not character.isalpha():
        return re.escape(character)
    forms = {form for form in map(chr, range(_LAST_LETTER + 1)) if fold(form) == character}
    return f"[{''.join(sorted(forms | {character}))}]"


class AdminSite(admin.AdminSite):
    def register(
        self,
        model_or_iterable: type[Model] | Iterable[type[Model]],
        admin_class: type[admin.ModelAdmin[Any]] | None = None,
        **options: Any,
    ) -> None:
        if admin_class and admin_class.search_fields:
            # A name that starts with a sign, such as "=id", has chosen its own lookup.
            options["search_fields"] = [
                f"{name}__contains_folded" if name[0].isalpha() else name
                for name in admin_class.search_fields
            ]
        super().register(model_or_iterable, admin_class, **options)
