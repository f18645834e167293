"""Without a mail server no address is ever verified, and allauth's way would erase the old one."""

from allauth.account import views as allauth_views
from allauth.account.decorators import reauthentication_required
from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from wolfmed.web.http import StudentRequest


class EmailForm(forms.Form):
    email = forms.EmailField(label=_("New e-mail"), max_length=254)


def change_email(request: StudentRequest) -> HttpResponse:
    view = allauth_views.email if settings.EMAIL_URL else _change_at_once
    response: HttpResponse = view(request)
    return response


@reauthentication_required
def _change_at_once(request: StudentRequest) -> HttpResponse:
    user, form = request.user, EmailForm(request.POST or None)
    if form.is_valid():
        user.email = form.cleaned_data["email"].lower()
        try:
            with transaction.atomic():
                user.save(update_fields=["email"])
                EmailAddress.objects.filter(user=user).delete()
                EmailAddress.objects.create(user=user, email=user.email, primary=True)
        except IntegrityError:
            user.refresh_from_db()
            form.add_error("email", _("Another account has this e-mail."))
        else:
            messages.success(request, _("Your e-mail is changed."))
            return redirect("account")
    return render(request, "account/email_change.html", {"form": form})
