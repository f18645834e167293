"""The words of a question that are worth searching for."""

import re
from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import gettext as _

from resources.text.requests import ASKING_WORDS
from resources.text.words import is_same_word, stems_of, words_of
from wolfmed.errors import LimitExceeded
from wolfmed.text import storable

_MAX_WORDS = 64
# "Witamina A" and "zespół ON": in mid-sentence, capitals make a name of a stop word.
_NAME = re.compile(r"(?<=\w )[A-Z]{1,4}\b")


@dataclass(frozen=True)
class QueryWord:
    # Folded.
    text: str
    polish_stem: str
    english_stem: str


def content_words(query: str, *, or_small_words: bool = True) -> list[QueryWord]:
    """Returns the query's distinct words in order, less small words unless it has no others."""
    words = list(dict.fromkeys(words_of(query)))
    names = set() if query.isupper() else {name.lower() for name in _NAME.findall(query)} - {"i"}
    kept = [word for word in words if word in names or word not in ASKING_WORDS]
    words = (words if or_small_words and not kept else kept)[:_MAX_WORDS]
    return [
        QueryWord(*forms)
        for forms in zip(words, stems_of(words, "pl"), stems_of(words, "en"), strict=True)
    ]


def words_found_in(words: list[QueryWord], text: str) -> list[QueryWord]:
    """Returns those of the words that the text has in some form."""
    starts = {word.text[:3] for word in words}
    present = {each for each in words_of(text) if each[:3] in starts}
    return [word for word in words if any(is_same_word(word.text, each) for each in present)]


def checked_query(query: str) -> str:
    """Returns a typed query fit to search for, or refuses one that is too long."""
    if len(query) > (limit := settings.WOLFMED_MAX_PROMPT_CHARS):
        raise LimitExceeded(
            _("The search is longer than the limit of %(limit)s characters.") % {"limit": limit}
        )
    return storable(query).strip()
