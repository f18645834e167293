from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from wolfmed.errors import UserError
from wolfmed.web.api import is_api, json_error, sign_in_required_response
from wolfmed.web.body_limit import body_refusal


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    """Every view needs sign-in unless it is marked `login_not_required`."""

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if is_api(request):
            return sign_in_required_response()
        return super().handle_no_permission(request, view_func)


class Utf8Middleware(MiddlewareMixin):
    """Reads every form as UTF-8, since a declared UTF-7 can spell text that nothing can hold."""

    def process_request(self, request: HttpRequest) -> None:
        if request.encoding:
            request.encoding = "utf-8"


class StudentTimeZoneMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        if request.user.is_authenticated:
            timezone.activate(request.user.time_zone)
        else:
            timezone.deactivate()


class UserErrorMiddleware(MiddlewareMixin):
    """Shows a UserError that no view handled, in the form that its client can use."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        refusal = body_refusal(request)
        return self.process_exception(request, refusal) if refusal else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return error_response(request, error) if isinstance(error, UserError) else None


def error_response(
    request: HttpRequest, error: UserError, *, with_context: bool = True
) -> HttpResponse:
    """Returns the error as JSON, text or a page. Without context it needs no database."""
    if is_api(request):
        return json_error(str(error), error.status)
    if request.headers.get("HX-Request"):
        return HttpResponse(str(error), "text/plain; charset=utf-8", status=error.status)
    page = render_to_string(
        "error.html", {"message": str(error)}, request if with_context else None
    )
    return HttpResponse(page, status=error.status)
