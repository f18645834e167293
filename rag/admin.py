from django.conf import settings
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from progress import jobs
from progress.models import Job
from rag.account_data.admin import UserAdmin
from rag.models import Run
from wolfmed.accounts.models import User
from wolfmed.models import DailyUse

admin.site.register(User, UserAdmin)


@admin.register(Run)
class RunAdmin(admin.ModelAdmin[Run]):
    list_display = [
        "__str__",
        "student",
        "status",
        "model_name",
        "requests",
        "tokens",
        "created_at",
    ]
    list_filter = ["status", "source_only", "model_name", "created_at"]
    list_select_related = ["thread__owner"]
    search_fields = ["prompt", "thread__title", "thread__owner__email", "=id"]
    ordering = ["-created_at"]
    actions = ["stop"]
    fields = readonly_fields = (
        *("student", "prompt", "status", "answer_text", "notices", "error", "model_name"),
        *("requests", "input_tokens", "output_tokens", "log_text", "created_at", "ended_at"),
    )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.display(description=_("student"), ordering="thread__owner__email")
    def student(self, run: Run) -> str:
        return run.thread.owner.email

    @admin.display(description=_("tokens"))
    def tokens(self, run: Run) -> int:
        return run.input_tokens + run.output_tokens

    @admin.display(description=_("answer"))
    def answer_text(self, run: Run) -> str:
        return run.cited_answer.plain

    @admin.display(description=_("log"))
    def log_text(self, run: Run) -> str:
        return "\n".join(entry["message"] for entry in run.log)

    @admin.action(description=_("Stop the selected runs"), permissions=["change"])
    def stop(self, request: HttpRequest, runs: QuerySet[Run]) -> None:
        jobs.end(Job.objects.filter(pk__in=runs.values("job")), Job.Status.STOPPED)


@admin.register(DailyUse)
class DailyUseAdmin(admin.ModelAdmin[DailyUse]):
    list_display = [
        *("day", "student", "requests", "share_of_allowance"),
        *("generations", "embeddings", "file_searches", "scans"),
    ]
    list_display_links = None
    list_filter = ["day"]
    list_select_related = ["user"]
    date_hierarchy = "day"
    search_fields = ["user__email"]
    ordering = ["-day", "-requests", "user__email"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[DailyUse]:
        return super().get_queryset(request).exclude(requests=0, scans=0)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: DailyUse | None = None) -> bool:
        return False

    @admin.display(description=_("student"), ordering="user__email")
    def student(self, use: DailyUse) -> str:
        return use.user.email if use.user else str(_("The whole site"))

    @admin.display(description=_("of the allowance"))
    def share_of_allowance(self, use: DailyUse) -> str:
        student, site = settings.WOLFMED_MAX_STUDENT_REQUESTS, settings.WOLFMED_MAX_SITE_REQUESTS
        return f"{use.requests / (student if use.user_id else site):.0%}"
