"""Prompts that work on a new student's first click."""

from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import gettext as _

from resources.schemes.course_docs import SAMPLES_DIR


@dataclass(frozen=True)
class Example:
    icon: str
    label: str
    prompt: str


def example_prompts() -> list[Example]:
    if not SAMPLES_DIR.samefile(settings.WOLFMED_DOCS_DIR):
        return []
    # Translators: each prompt must fit a sample chapter in the same language.
    return [
        Example(
            "message-circle-question-mark", _("Ask a question"), _("Explain the cardiac cycle")
        ),
        Example("list-checks", _("Make a test"), _("@heart-and-cardiac-cycle.md /test 5 en")),
        Example("layers", _("Make flashcards"), _("@heart-and-cardiac-cycle.md /flashcards 8 en")),
        Example("scroll-text", _("Get a summary"), _("@heart-and-cardiac-cycle.md /summary")),
    ]
