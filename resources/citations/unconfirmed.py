"""The warning that follows a failed sentence into a saved note, which is then a source itself."""

import re
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _


def unconfirmed_label() -> str:
    return f"[{_('unconfirmed')}]"


def is_labelled_unconfirmed(text: str, start: int, end: int) -> bool:
    """Tells whether the label stands in text[start:end], or after it and its source numbers."""
    found = _labels().search(text, start)
    return found is not None and found.start() <= end


@cache
def _labels() -> re.Pattern[str]:
    labels = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            labels.append(re.escape(unconfirmed_label()))
    return re.compile(rf"(?: ?\[\d+\]\.?){{0,20}} ?(?:{'|'.join(labels)})")
