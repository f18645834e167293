"""A weak section as the progress page posts it, and its questions asked once more."""

from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, NonNegativeInt, ValidationError

from resources.citations.citation import Citation
from tools.study import attempts
from tools.study.access import readable_tests
from tools.study.models import Attempt, Question
from tools.study.review.grading import lock_schedule
from tools.study.saving import short_name
from wolfmed.accounts.models import User
from wolfmed.errors import UserError


class AskedSection(BaseModel):
    uri: str = Field(pattern=r"^[^\x00]+$")
    heading: str
    # Page numbers in the file, or 0 in a source without pages.
    first: NonNegativeInt
    last: NonNegativeInt

    @property
    def pages(self) -> range:
        return range(self.first or 1, self.last + 1)

    def holds(self, citation: Citation) -> bool:
        return citation.heading == self.heading and self.first <= (citation.page or 0) <= self.last


def section_from(form: QueryDict) -> AskedSection:
    try:
        return AskedSection.model_validate(form.dict())
    except ValidationError:
        raise UserError(_("This page is out of date. Reload it and send again.")) from None


@transaction.atomic
def ask_again(user: User, section: AskedSection) -> Attempt:
    """Starts practice on the section's questions, or returns the attempt that is under way."""
    lock_schedule(user)
    of_source = Question.objects.filter(test__in=readable_tests(user), source_uri=section.uri)
    questions = [each for each in of_source if each.citation and section.holds(each.citation)]
    if not questions or not (citation := questions[0].citation):
        raise UserError(_("The questions on this section have been deleted."))
    parts = dict.fromkeys((citation.heading, citation.title, citation.place))
    title = short_name(", ".join(filter(None, parts)))
    same = {"test": None, "title": title, "mode": Attempt.Mode.PRACTICE}
    under_way = user.attempts.filter(ended_at=None, **same).first()
    in_section = of_source.filter(pk__in=[question.pk for question in questions])
    return under_way or attempts.start(user, attempts.next_round(user, in_section), **same)
