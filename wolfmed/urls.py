from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language

from progress.listening.sse import job_events
from wolfmed.web.sign_in import check_sign_in

urlpatterns = [
    path("", include("rag.urls")),
    path("", include("resources.urls")),
    path("", include("wolfmed.accounts.urls")),
    path("tools/", include("tools.urls")),
    path("study/", include("tools.study.urls")),
    path("api/rag/progress", job_events, name="job_events"),
    path("account/check/", check_sign_in, name="check_sign_in"),
    path("accounts/", include("allauth.urls")),
    path("language/", login_not_required(set_language), name="set_language"),
    path("admin/", admin.site.urls),
]

handler500 = "wolfmed.web.outages.server_error"
