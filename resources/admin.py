from collections.abc import Callable
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from progress.models import Job
from resources.library.materials.changes import new_title, put_in_room
from resources.library.materials.import_job import pop_refused_files, start_import
from resources.library.materials.uploads import check_not_in_room, checked_material, saving_material
from resources.library.notes import clean_content, write_note
from resources.models import Material, Note, Room
from resources.rooms.changes import erase_room
from wolfmed.accounts.models import User
from wolfmed.db.edit_admin import CheckedEditAdmin
from wolfmed.errors import NotAllowed, NotFound, UserError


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


class NewMaterialForm(forms.ModelForm):  # type: ignore[type-arg]
    upload = forms.FileField(label=_("File"), allow_empty_file=True)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["author"].required = False
        self.fields["author"].help_text = _(
            "The file counts towards this student's limit. If left empty, it is the room's owner."
        )

    def clean(self) -> None:
        if self.errors:
            return
        room, file = self.cleaned_data["room"], self.cleaned_data["upload"]
        author = self.cleaned_data["author"] = self.cleaned_data["author"] or room.owner
        try:
            self.instance = checked_material(user=author, room=room, name=file.name, file=file)
        except (NotFound, NotAllowed):
            self.add_error("author", _("Choose the room's owner or one of its editors."))
        except UserError as error:
            self.add_error("upload", str(error))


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

    def save_model(self, request: HttpRequest, obj: Room, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        # A member who is made the owner must not be left with a membership too.
        obj.memberships.filter(user=obj.owner).delete()

    def delete_model(self, request: HttpRequest, obj: Room) -> None:
        erase_room(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Room]) -> None:
        for room in queryset:
            erase_room(room)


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
    list_display = ["title", "room", "author", "kind", "status", "page_count", "created_at"]
    list_filter = ["status", "kind", "created_at"]
    list_select_related = ["room", "author"]
    search_fields = ["title", "author__email", "room__name"]
    raw_id_fields = ["room", "author"]
    readonly_fields = ["author", "kind", "size", "status", "page_count", "notices"]
    ordering = ["-created_at"]

    def get_fields(self, request: HttpRequest, obj: Material | None = None) -> Any:
        return ["title", "room", *self.readonly_fields] if obj else ["upload", "room", "author"]

    def get_readonly_fields(self, request: HttpRequest, obj: Material | None = None) -> Any:
        return self.readonly_fields if obj else []

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        kwargs["form"] = MaterialForm if obj else NewMaterialForm
        return super().get_form(request, obj, change, **kwargs)

    def save_model(self, request: HttpRequest, obj: Material, form: Any, change: bool) -> None:
        if change:
            obj.save(update_fields=["title", "updated_at"])
            put_in_room(obj, obj.room)
            return
        with saving_material(obj, form.cleaned_data["upload"]):
            # The job is the administrator's, who is then the one to hear of a refusal.
            start_import(obj, cast(User, request.user))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        for name, cause in pop_refused_files(Job.objects.filter(owner=cast(User, request.user))):
            messages.error(request, f"{name}: {cause}")
        return super().changelist_view(request, extra_context)
