from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from tools.study.models import Attempt, Card, Deck, Question, Test
from wolfmed.db.edit_admin import CheckedEditAdmin


class NoAddAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """An admin that cannot add, since students make these in their own pages, which check them."""

    # Those pages are their owner's alone.
    view_on_site = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class ReadOnlyAdmin(NoAddAdmin):
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class SourcedAdmin(ReadOnlyAdmin):
    @admin.display(description=_("Source"))
    def source_text(self, item: Question | Card) -> str:
        return f"{item.citation.quote}\n{item.citation.where}" if item.citation else ""


@admin.register(Deck)
class CollectionAdmin(CheckedEditAdmin, NoAddAdmin):
    list_display = ["title", "owner", "room", "origin", "is_shared", "created_at"]
    list_filter = ["origin", "is_shared", "created_at"]
    list_select_related = ["owner", "room"]
    search_fields = ["title", "owner__email"]
    readonly_fields = ["owner", "room", "origin", "model_name", "created_at"]
    fields = ["title", "is_shared", *readonly_fields]
    ordering = ["-created_at"]


@admin.register(Test)
class TestAdmin(CollectionAdmin):
    list_display = ["title", "kind", *CollectionAdmin.list_display[1:]]
    list_filter = ["kind", *CollectionAdmin.list_filter]


@admin.register(Question)
class QuestionAdmin(SourcedAdmin):
    list_display = ["stem", "test", "category", "created_at"]
    list_filter = ["test__origin", ("reports", admin.EmptyFieldListFilter), "created_at"]
    list_select_related = ["test"]
    search_fields = ["stem", "category", "test__title", "test__owner__email"]
    fields = ["test", "stem", "options", "key", "explanation", "source_text", "category", "course"]
    ordering = ["-created_at"]

    @admin.display(description=_("answer"))
    def key(self, question: Question) -> str:
        return question.answer


@admin.register(Card)
class CardAdmin(SourcedAdmin):
    list_display = ["front", "deck", "created_at"]
    list_filter = ["deck__origin", "created_at"]
    list_select_related = ["deck"]
    search_fields = ["front", "back", "deck__title", "deck__owner__email"]
    fields = ["deck", "front", "back", "source_text"]
    ordering = ["-created_at"]


@admin.register(Attempt)
class AttemptAdmin(ReadOnlyAdmin):
    list_display = ["title", "owner", "mode", "score", "total", "started_at", "ended_at"]
    list_filter = ["mode", ("ended_at", admin.EmptyFieldListFilter), "started_at"]
    list_select_related = ["owner"]
    search_fields = ["title", "owner__email"]
    ordering = ["-started_at"]
