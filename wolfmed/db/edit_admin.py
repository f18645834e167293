"""The admin's side of `wolfmed.db.edits`."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

from wolfmed.db.edits import Edit, EditConflict


class CheckedEditAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """An admin whose save writes only what was changed in the form, and stops at a conflict."""

    change_form_template = "admin/checked_change_form.html"

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        return type(form.__name__, (_CheckedForm, form), {}) if obj else form


class _CheckedForm(forms.ModelForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.edit = Edit(self.instance, self._fields_of, self.data.get("version"))

    def _fields_of(self, row: Model) -> dict[str, Any]:
        values = {name: getattr(row, name) for name in self.fields if hasattr(row, name)}
        for field in row._meta.many_to_many:
            if field.name in values:
                values[field.name] = list(values[field.name].all())
        return values

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        typed = {name: self.cleaned_data[name] for name in self._fields_of(self.instance)}
        # Cleaning strips a text, which would make one that was left alone count as changed.
        typed |= {name: self[name].data for name in typed if isinstance(typed[name], str)}
        try:
            # The admin's own transaction keeps the lock until the row is saved.
            with self.edit.changes(typed) as changes:
                saved = self._fields_of(self.edit.row)
        except EditConflict as conflict:
            raise forms.ValidationError(str(conflict)) from None
        self.cleaned_data |= {name: saved[name] for name in saved if name not in changes}
