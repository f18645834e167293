from tempfile import TemporaryFile

from allauth.account.decorators import reauthentication_required
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from rag.account_data.archive import write_archive
from rag.account_data.deletion import delete_accounts, next_owners_of
from resources.library.materials.storage import explaining_full_disk
from resources.views.materials import Download
from wolfmed.web.http import StudentRequest


class ConfirmationForm(forms.Form):
    email = forms.CharField(
        label=gettext_lazy("To confirm, type your e-mail"),
        widget=forms.EmailInput({"autocomplete": "off"}),
    )


@require_POST
@never_cache
def download_archive(request: StudentRequest) -> Download:
    # The response closes the file, which deletes it.
    with explaining_full_disk():
        spool = TemporaryFile()  # noqa: SIM115
        write_archive(request.user, spool)
        spool.seek(0)
    return Download(spool, as_attachment=True, filename=f"wolfmed-{timezone.localdate()}.zip")


@require_http_methods(["GET", "POST"])
@reauthentication_required
def delete(request: StudentRequest) -> HttpResponse:
    user, form = request.user, ConfirmationForm(request.POST or None)
    if form.is_valid():
        if form.cleaned_data["email"].lower() == user.email.lower():
            delete_accounts([user])
            logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("account_login")
        form.add_error("email", _("This is not the e-mail of this account."))
    return render(request, "accounts/delete.html", {"form": form, "heirs": next_owners_of([user])})
