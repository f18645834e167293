import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from wolfmed.db.connections import lend_connection
from wolfmed.errors import UserError

logger = logging.getLogger(__name__)


class MailNotSent(UserError):
    status = 503


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.WOLFMED_SIGNUP

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        lend_connection()
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("An e-mail was not sent; check EMAIL_URL: %s", type(error).__name__)
            raise MailNotSent(
                _("We could not send the e-mail. Try again in a few minutes.")
            ) from None
        if not settings.EMAIL_URL:
            messages.warning(
                self.request,
                _(
                    "This server sends no e-mail. Whoever runs it will find the message in the "
                    "“mail” folder, beside Wolfmed’s other data."
                ),
            )
