"""Keeps an edit from undoing what was saved after its form was opened.

A form carries a version: a digest of each field as it was shown. A field that the student left
alone is not written, so it keeps any newer value. One that both sides changed is a conflict.
"""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from wolfmed.errors import NotFound, UserError
from wolfmed.text import storable

Row = TypeVar("Row", bound=Model)
_DIGEST_CHARS = 16


class EditConflict(UserError):
    status = 409

    def __init__(self) -> None:
        super().__init__(
            _(
                "This was changed somewhere else while you were editing, so yours is not saved "
                "yet. Compare the two, then save again to replace the other version."
            )
        )


class Edit(Generic[Row]):
    """One form's edit of a row. Its template includes `partials/edit_version.html`.

    `fields_of` names what the form edits. Values that make sense only together, such as a card's
    two sides, are one field. With no `version`, the edit starts from the row as it is.
    """

    def __init__(
        self, row: Row, fields_of: Callable[[Row], Mapping[str, Any]], version: str | None
    ) -> None:
        self.row, self._fields_of = row, fields_of
        self.version = version or self._version_of_row()
        # After a conflict, what the other side saved.
        self.other: str | None = None

    @property
    def is_stale(self) -> bool:
        return self.version != self._version_of_row()

    @contextmanager
    def changes(self, typed: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
        """Locks and reloads the row, and yields those of the typed fields that are to be written.

        A conflict raises EditConflict, and moves the version on so that saving again succeeds.
        """
        with transaction.atomic():
            rows = type(self.row)._base_manager.select_for_update().filter(pk=self.row.pk)
            if (current := rows.first()) is None:
                raise NotFound
            self.row = current
            yield self._compare(self._fields_of(current), typed)

    def _version_of_row(self) -> str:
        return ".".join(map(_digest, self._fields_of(self.row).values()))

    def _compare(self, saved: Mapping[str, Any], typed: Mapping[str, Any]) -> dict[str, Any]:
        now = {name: _digest(value) for name, value in saved.items()}
        shown = dict.fromkeys(saved, "") | dict(zip(saved, self.version.split("."), strict=False))
        changes = {
            name: value
            for name, value in typed.items()
            if _digest(value) not in (shown[name], now[name])
        }
        if conflicts := [name for name in changes if shown[name] != now[name]]:
            self.version = ".".join((now if name in conflicts else shown)[name] for name in saved)
            self.other = "\n\n".join(_as_text(saved[name]) for name in conflicts)
            raise EditConflict
        return changes


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(_comparable(value)).encode()).hexdigest()[:_DIGEST_CHARS]


def _comparable(value: Any) -> Any:
    """Returns the value as a form would send it back, so that a row equals its id."""
    if isinstance(value, list | tuple | QuerySet):
        return [_comparable(each) for each in value]
    return storable(str(value.pk if isinstance(value, Model) else value))


def _as_text(value: Any) -> str:
    if isinstance(value, list | tuple | QuerySet):
        return "\n".join(filter(None, map(_as_text, value)))
    return str(value)
