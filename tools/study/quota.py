"""How many questions and cards a student may own."""

from django.conf import settings
from django.utils.translation import gettext as _

from tools.study.models import Card, Question
from wolfmed.accounts.models import User
from wolfmed.errors import LimitExceeded


def check_item_limit(user: User, added: int) -> None:
    """Raises if that many more would pass the limit. A test or deck counts as one, even empty."""
    if not added:
        return
    limit = settings.WOLFMED_MAX_STUDENT_ITEMS
    owned = (
        user.tests.all(),
        user.decks.all(),
        Question.objects.filter(test__owner=user),
        Card.objects.filter(deck__owner=user),
    )
    first, *others = (rows.order_by().values("pk") for rows in owned)
    if first.union(*others, all=True).count() + added > limit:
        message = _(
            "This would pass the limit of %(limit)s questions and cards. "
            "Delete some tests or decks first."
        )
        raise LimitExceeded(message % {"limit": limit})
