"""The ways a request to a model fails, each with what the student can do about it."""

import re

from django.utils.translation import gettext_lazy as _

from wolfmed.errors import UserError

# Not "billing", which a reply about an ordinary quota mentions too.
NO_CREDIT = re.compile(r"\bprepa(?:y|id)|\bcredits?\b|spend(?:ing)? cap|insufficient_quota", re.I)


class ModelError(UserError):
    """A failed model request. Its `detail` is for logs, and holds no key or document text."""

    status = 502
    message = _("The model could not answer. Try again in a moment.")
    retries = 0

    def __init__(self, detail: str = "", *, retry_after: float = 0) -> None:
        super().__init__(detail)
        self.detail = detail
        self.retry_after = retry_after

    def __str__(self) -> str:
        # Translated when read: the thread that waits on the network has no language.
        return str(self.message)


class ModelUnavailable(ModelError):
    status = 503
    message = _("The model is overloaded or cannot be reached. Try again in a few minutes.")
    retries = 3


class RateLimited(ModelUnavailable):
    status = 429
    message = _("The model is getting too many requests. Wait a minute and try again.")


class QuotaExhausted(ModelError):
    status = 429
    message = _(
        "The model's daily quota is used up. It renews at midnight Pacific time, about 9:00 in "
        "Poland. Try again then, or ask the administrator to raise the quota."
    )


class CreditUsedUp(QuotaExhausted):
    message = _(
        "The credit for the model service is used up, and waiting will not help. Ask the "
        "administrator to add credit."
    )


class AllowanceUsedUp(QuotaExhausted):
    """Wolfmed's own daily limit. The request was not sent."""


class StudentAllowanceUsedUp(AllowanceUsedUp):
    message = _("You have used today's allowance of model requests. It renews at midnight.")


class SiteAllowanceUsedUp(AllowanceUsedUp):
    message = _("This site has used today's allowance of model requests. It renews at midnight.")


class ModelRefused(ModelError):
    message = _("The model declined to answer. Reword the prompt or choose other sources.")


class Recitation(ModelRefused):
    message = _(
        "The model stopped because its answer repeated a published text word for word. "
        "Ask for an explanation or a summary instead."
    )


class BadReply(ModelError):
    message = _("The model's reply could not be used. Try again, or ask for less at once.")
    retries = 1


class RequestTooLarge(ModelError):
    status = 413
    message = _("This is more text than the model can read at once. Choose fewer sources.")


class ModelMisconfigured(ModelError):
    message = _(
        "The model service rejected the request. Ask the administrator to run "
        "“wolfmed check_model”."
    )


class KeyRejected(ModelMisconfigured):
    message = _("The model service rejected the API key. Ask the administrator to check the key.")


class UnknownModel(ModelMisconfigured):
    message = _(
        "The model service does not know the configured model. Ask the administrator to check "
        "its name."
    )


class ToolCallsDisabled(ModelMisconfigured):
    message = _(
        "The model server does not allow tool calls. Ask the administrator to start it with "
        "--enable-auto-tool-choice and --tool-call-parser."
    )


class IndexingFailed(ModelError):
    message = _("File Search could not index the document. Check the file and try again.")


class UnknownStore(ModelMisconfigured):
    message = _(
        "File Search cannot find the configured store or document. Ask the administrator to "
        "check the store's name."
    )


class OutOfTime(ModelError):
    status = 504
    message = _("The model did not finish in time. Try again, or ask for less at once.")


def error_for_status(status: int, detail: str, retry_after: float = 0) -> ModelError:
    """Returns the error that an HTTP status means at any provider."""
    if status == 429:
        return RateLimited(detail, retry_after=retry_after)
    if status in (408, 499) or status >= 500:
        return ModelUnavailable(detail, retry_after=retry_after)
    if status == 402:
        return CreditUsedUp(detail)
    kinds = {401: KeyRejected, 403: KeyRejected, 404: UnknownModel, 413: RequestTooLarge}
    return kinds.get(status, ModelMisconfigured)(detail)
