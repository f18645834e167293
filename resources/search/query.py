"""The words of a question that are worth searching for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from django.conf import settings
from django.utils.translation import gettext as _

from resources.search.wording.clinical import TOKEN, is_form_of
from resources.text.requests import ASKING_WORDS
from resources.text.words import WORD
from wolfmed.errors import LimitExceeded
from wolfmed.text import fold, storable

_MAX_WORDS = 64
# "Witamina A" and "zespół ON": in mid-sentence, capitals make a name of a stop word.
_NAME = re.compile(r"(?<=\w )[A-Z]{1,4}\b")


@dataclass(frozen=True)
class QueryWord:
    # Folded.
    text: str
    typed: str = field(default="", compare=False)
    # Folded spellings, abbreviations and synonyms that count as the word. Some are several words.
    other_names: tuple[str, ...] = field(default=(), compare=False)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.text, *self.other_names)


def content_words(query: str, *, or_small_words: bool = True) -> list[QueryWord]:
    """Returns the query's distinct words in order, less small words unless it has no others."""
    words = {fold(typed): typed for typed in TOKEN.findall(query)}
    names = set() if query.isupper() else {name.lower() for name in _NAME.findall(query)} - {"i"}
    kept = [word for word in words if word and (word in names or word not in ASKING_WORDS)]
    kept = list(filter(None, words)) if or_small_words and not kept else kept
    return [QueryWord(word, words[word]) for word in kept[:_MAX_WORDS]]


def words_found_in(words: Sequence[QueryWord], text: str) -> list[QueryWord]:
    """Returns those of the words that the text has in some form, or under another name."""
    folded = fold(text)

    def holds(name: str) -> bool:
        if "." in name:
            return bool(re.search(rf"(?<![\w.]){name.replace('.', '[.,]')}", folded))
        return all(
            any(is_form_of(part, each) for each in _starting_with(part[:3]).findall(folded))
            for part in WORD.findall(name)
        )

    return [word for word in words if any(map(holds, word.names))]


@lru_cache(maxsize=2000)
def _starting_with(letters: str) -> re.Pattern[str]:
    return re.compile(rf"{letters}(?<![^\W_]{letters})[^\W_]*")


def checked_query(query: str) -> str:
    """Returns a typed query fit to search for, or refuses one that is too long."""
    if len(query) > (limit := settings.WOLFMED_MAX_PROMPT_CHARS):
        raise LimitExceeded(
            _("The search is longer than the limit of %(limit)s characters.") % {"limit": limit}
        )
    return storable(query).strip()
