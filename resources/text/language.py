"""Tells Polish from English."""

import re

from wolfmed.text import fold

_POLISH = """
    a aby albo ale ani aż bardzo bez bo by był była było były być będzie co czy czym dla dlaczego
    do dwa gdy gdzie go i ich ile im inne iż jak jaka jaki jakie jakiego jakiej jakim jako jaką je
    jednak jego jej jest jeszcze jeśli jeżeli już każdy kiedy kto która które którego której który
    których którym którzy którą lecz lub ma mają między mogą może można mu na nad nich nie niej nim
    niż o od około on ona one oni ono oraz po pod podczas ponieważ przed przez przy również się
    swoje są ta tak taki takie także tam te tego tej ten też to tu tych tylko tym tę u w we więc
    wśród z za zaś ze że żeby
"""
_ENGLISH = """
    a about after all also an and any are as at be because been before being between both but by
    can could did do does during each for from had has have he her his how i if in into is it its
    many may more most much no not of on only or other she should so some such than that the their
    them then there these they this those through to under was we were what when where which while
    who whose why will with within would you your
"""
STOP_WORDS: dict[str, frozenset[str]] = {
    "pl": frozenset(_POLISH.split()),
    "en": frozenset(_ENGLISH.split()),
}

_ANY_POLISH = STOP_WORDS["pl"] | frozenset(fold(_POLISH).split())
# "Ten", "go" and "one" are words of both languages, though stop words of only one.
_ONLY_POLISH = _ANY_POLISH - STOP_WORDS["en"] - {"go", "ten", "one", "pod", "ale", "o"}
_ONLY_ENGLISH = STOP_WORDS["en"] - _ANY_POLISH - {"no"}
_POLISH_SPELLING = re.compile(r"[ąćęłńóśźż]|[crs]z|[aeiouy]j[aeu]|(?:ych|ego|ej|owy|owa|owe)$")
_ENGLISH_SPELLING = re.compile(r"th|sh|wh|ght|(?:ing|tions?|ous)$")
_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE_CHARS = 20_000


def detect_language(text: str) -> str:
    """Returns "pl" or "en", or "" for text that is too short, mixed or in another language."""
    # The middle of a long document is its body; the ends hold credits and references.
    start = max(0, (len(text) - _SAMPLE_CHARS) // 2)
    words = _WORD.findall(text[start : start + _SAMPLE_CHARS].lower())
    polish = _language_score(words, _ONLY_POLISH, _POLISH_SPELLING)
    english = _language_score(words, _ONLY_ENGLISH, _ENGLISH_SPELLING)
    enough = max(3, len(words) / 4)
    if polish >= max(enough, 2 * english):
        return "pl"
    if english >= max(enough, 2 * polish):
        return "en"
    return ""


def _language_score(words: list[str], stop_words: frozenset[str], spelling: re.Pattern[str]) -> int:
    # Terms are borrowed between languages and grammar is not, so stop words count double.
    return sum(2 if word in stop_words else bool(spelling.search(word)) for word in words)
