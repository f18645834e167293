from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from resources.library.materials.changes import new_title
from resources.library.materials.uploads import check_not_in_room
from resources.library.notes import clean_content, write_note
from resources.models import Material, Note, Room
from wolfmed.db.edit_admin import CheckedEditAdmin
from wolfmed.errors import UserError


def _validated(check: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return check(*arguments)
    except UserError as error:
        raise forms.ValidationError(str(error)) from None


class NoteForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_content(self) -> Any:
        return _validated(clean_content, self.cleaned_data["content"])


class MaterialForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_title(self) -> Any:
        return _validated(new_title, self.instance, self.cleaned_data["title"])

    def clean_room(self) -> Any:
        _validated(check_not_in_room, self.instance, self.cleaned_data["room"])
        return self.cleaned_data["room"]


@admin.register(Room)
class RoomAdmin(CheckedEditAdmin):
    list_display = ["__str__", "owner", "is_personal", "created_at"]
    list_filter = ["is_personal", "created_at"]
    list_select_related = ["owner"]
    search_fields = ["name", "owner__email"]
    raw_id_fields = ["owner"]
    readonly_fields = ["is_personal"]
    # A room's pages are for its members alone.
    view_on_site = False
    ordering = ["-created_at"]

    def get_readonly_fields(self, request: HttpRequest, obj: Room | None = None) -> list[str]:
        return ["is_personal", "name", "owner"] if obj and obj.is_personal else ["is_personal"]


@admin.register(Note)
class NoteAdmin(CheckedEditAdmin):
    form = NoteForm
    list_display = ["title", "room", "author", "updated_at"]
    list_filter = ["updated_at"]
    list_select_related = ["room", "author"]
    search_fields = ["title", "content", "author__email", "room__name"]
    raw_id_fields = ["room", "author"]
    ordering = ["-updated_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Note]:
        return super().get_queryset(request).defer("content")

    def save_model(self, request: HttpRequest, obj: Note, form: Any, change: bool) -> None:
        write_note(obj, title=obj.title, content=obj.content)


@admin.register(Material)
class MaterialAdmin(CheckedEditAdmin):
    form = MaterialForm
    list_display = ["title", "room", "author", "kind", "status", "page_count", "created_at"]
    list_filter = ["status", "kind", "created_at"]
    list_select_related = ["room", "author"]
    search_fields = ["title", "author__email", "room__name"]
    raw_id_fields = ["room"]
    readonly_fields = ["author", "kind", "size", "status", "page_count", "notices"]
    fields = ["title", "room", *readonly_fields]
    ordering = ["-created_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        # Files come in through the library, which checks and reads them.
        return False

    def save_model(self, request: HttpRequest, obj: Material, form: Any, change: bool) -> None:
        obj.save(update_fields=["title", "room", "updated_at"])
