from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.http import HttpRequest

from rag.account_data.deletion import delete_accounts, hand_over_rooms
from wolfmed.accounts.models import User
from wolfmed.db.edit_admin import CheckedEditAdmin

_RIGHTS = ["is_staff", "is_superuser", "groups"]


class UserAdmin(CheckedEditAdmin):
    list_display = ["email", "is_active", "is_staff", "date_joined"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["email"]
    ordering = ["email"]
    fields = ["email", "time_zone", "is_active", *_RIGHTS]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return ["email", "time_zone", *([] if request.user.is_superuser else _RIGHTS)]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return _may_manage(request, obj) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return _may_manage(request, obj) and super().has_delete_permission(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Lists what will go, which is not the rooms that pass to a member."""
        with transaction.atomic():
            hand_over_rooms(list(objs))
            listed = super().get_deleted_objects(objs, request)
            transaction.set_rollback(True)
        return listed

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_accounts([obj])

    def delete_queryset(self, request: HttpRequest, queryset: Iterable[User]) -> None:
        delete_accounts(list(queryset))


def _may_manage(request: HttpRequest, user: User | None) -> bool:
    return request.user.is_superuser or not (user and user.is_superuser)
