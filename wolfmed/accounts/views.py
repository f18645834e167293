from functools import cache
from uuid import UUID
from zoneinfo import available_timezones

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from wolfmed.accounts import tokens
from wolfmed.errors import UserError
from wolfmed.web.http import StudentRequest
from wolfmed.web.submissions import create_once


@cache
def _time_zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")


def _page(request: StudentRequest, template: str, new_token: str = "") -> HttpResponse:
    context = {
        "time_zones": _time_zones(),
        "tokens": request.user.api_tokens.order_by("-created_at"),
        "new_token": new_token,
        "mcp_url": request.build_absolute_uri("/mcp"),
    }
    return render(request, template, context)


@require_GET
def account(request: StudentRequest) -> HttpResponse:
    return _page(request, "accounts/account.html")


@require_POST
def set_time_zone(request: StudentRequest) -> HttpResponse:
    zone = request.POST.get("time_zone", "")
    if zone not in _time_zones():
        raise UserError(_("Choose a time zone from the list."))
    request.user.time_zone = zone
    request.user.save(update_fields=["time_zone"])
    messages.success(request, _("Your time zone is saved."))
    return redirect("account")


@require_POST
@never_cache
def create_token(request: StudentRequest) -> HttpResponse:
    user, name, secret = request.user, request.POST.get("name", ""), tokens.new_secret()
    token = create_once(
        request, user.api_tokens.all(), lambda: tokens.store_token(user, name, secret)
    )
    if not tokens.has_secret(token, secret):
        raise UserError(
            _(
                "You have just made this token, and it cannot be shown again. "
                "If you did not copy it, reload the page, revoke it and make another."
            )
        )
    return _page(request, "accounts/tokens.html", secret)


@require_POST
def revoke_token(request: StudentRequest, token_id: UUID) -> HttpResponse:
    tokens.revoke_token(request.user, token_id)
    return _page(request, "accounts/tokens.html")
