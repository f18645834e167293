from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.http import HttpRequest

from wolfmed.accounts.models import User

# One sign-in page, with its limit on guesses.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    list_display = ["email", "is_active", "is_staff", "date_joined"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["email"]
    ordering = ["email"]
    fields = ["email", "time_zone", "is_active", "is_staff", "is_superuser", "groups"]
    readonly_fields = ["email", "time_zone"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
