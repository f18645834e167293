"""The words of a question that are worth searching for."""

import re
from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import gettext as _
from rapidfuzz.distance import Prefix

from resources.index.terms import PREFIX_LETTERS, stems_of, words_of
from resources.text.language import STOP_WORDS
from wolfmed.errors import LimitExceeded
from wolfmed.text import storable

# How a student asks, as opposed to what about.
_INSTRUCTIONS = """
    wyjaśnij wyjaśnić wytłumacz objaśnij opisz omów podaj wymień powiedz opowiedz napisz przedstaw
    scharakteryzuj zdefiniuj porównaj streść podsumuj pokaż znajdź wyszukaj proszę krótko mi mnie
    możesz chcę oznacza znaczy polega jakich jakimi czego czemu kogo komu kim skąd dokąd którym
    ilu iloma czyj czyja czyje czyim jakiemu któremu którymi jakiś jakaś jakieś kiedyś według
    został została zostało zostały zostali miał miała miało miały mieli swój swoja swoją swoim
    nazywa nazywał nazywała nazywało nazywają nazywamy
    explain describe define compare summarize summarise tell show give please briefly me
    mean meant
"""
_IGNORED = frozenset(words_of(" ".join([_INSTRUCTIONS, *STOP_WORDS["pl"]])))
_ENGLISH = STOP_WORDS["en"]
_MAX_WORDS = 64
# "Witamina A" and "zespół ON": in mid-sentence, capitals make a name of a stop word.
_NAME = re.compile(r"(?<=\w )[A-Z]{1,4}\b")


@dataclass(frozen=True)
class QueryWord:
    # Folded.
    text: str
    polish_stem: str
    english_stem: str

    def is_form(self, word: str) -> bool:
        """Whether a folded word is this one inflected, and not one that merely starts alike."""
        if word == self.text:
            return True
        if word[:3] != self.text[:3] or not (word.isalpha() and self.text.isalpha()):
            return False
        [polish], [english] = stems_of([word], "pl"), stems_of([word], "en")
        if polish == self.polish_stem or english == self.english_stem:
            return True
        # The stem itself may change at its end: tętnica, tętniczy; żołądek, żołądkowy.
        shared = Prefix.similarity(word, self.text)
        longest = max(len(polish), len(self.polish_stem))
        return shared >= max(PREFIX_LETTERS, longest - (2 if longest > 6 else 1))


def content_words(query: str, *, or_small_words: bool = True) -> list[QueryWord]:
    """Distinct, in order. A query of nothing but small words gives those, or else none."""
    words = list(dict.fromkeys(words_of(query)))
    names = set() if query.isupper() else {name.lower() for name in _NAME.findall(query)} - {"i"}
    kept = [word for word in words if word in names or not (word in _IGNORED or word in _ENGLISH)]
    words = (words if or_small_words and not kept else kept)[:_MAX_WORDS]
    return [
        QueryWord(*forms)
        for forms in zip(words, stems_of(words, "pl"), stems_of(words, "en"), strict=True)
    ]


def held_words(words: list[QueryWord], text: str) -> list[QueryWord]:
    """Those of the words that the text has in some form."""
    starts = {word.text[:3] for word in words}
    present = {each for each in words_of(text) if each[:3] in starts}
    return [word for word in words if any(map(word.is_form, present))]


def checked_query(query: str) -> str:
    """A query that a student typed, fit to search for."""
    if len(query) > (limit := settings.WOLFMED_MAX_PROMPT_CHARS):
        raise LimitExceeded(
            _("The search is longer than the limit of %(limit)s characters.") % {"limit": limit}
        )
    return storable(query).strip()
