"""What holds for everything under /api/: tokens work, and errors are JSON."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from wolfmed.accounts.tokens import user_for_header


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def json_error(message: str, status: int) -> JsonResponse:
    return JsonResponse({"error": {"status": status, "message": message}}, status=status)


def sign_in_required_response() -> JsonResponse:
    response = json_error(_("Sign in, or send a valid token as “Authorization: Bearer”."), 401)
    response["WWW-Authenticate"] = "Bearer"
    return response


class ApiMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        header = request.headers.get("Authorization", "")
        if not is_api(request) or not header.lower().startswith("bearer"):
            return None
        user = user_for_header(header)
        if user is None:
            return sign_in_required_response()
        request.user = user
        # A browser never adds a token by itself, so there is no request to forge.
        request._dont_enforce_csrf_checks = True  # type: ignore[attr-defined]
        return None

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_page = response.get("Content-Type", "").startswith("text/html")
        if not (is_api(request) and is_page and response.status_code >= 400):
            return response
        message = response.reason_phrase
        if response.status_code == 403:
            if not request.user.is_authenticated:
                return sign_in_required_response()
            message = _("A browser session must send the X-CSRFToken header.")
        error = json_error(message, response.status_code)
        if "Allow" in response:
            error["Allow"] = response["Allow"]
        return error
