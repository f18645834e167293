"""Reduces wording to the terms that carry its meaning, whatever their inflection."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

from resources.text.language import STOP_WORDS

_UNACCENTED = str.maketrans("ąćęłńóśźż", "acelnoszz")
# Signs belong to the term: "Rh+" is not "Rh-", and "<5" is not ">5".
_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_][^\W_]*(?:[+−-](?![\w+-]))?|[<>≤≥]")
# Polish changes a stem's last sound as it inflects: "komora, komorze", "zastawka, zastawek".
_POLISH_ALTERNATIONS = (("rz", "r"), ("ek", "k"), ("c", "k"), ("dz", "g"))


def words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def is_stop_word(word: str, language: str) -> bool:
    return word in STOP_WORDS["en" if language == "en" else "pl"]


@lru_cache(maxsize=50_000)
def term(word: str, language: str) -> str:
    """What the forms of one word have in common. An unknown language is taken as Polish."""
    if not word.isalpha():
        return word.replace(",", ".").replace("−", "-")
    # A stemmer holds state, so threads cannot share one.
    stem: str = Stemmer.Stemmer("english" if language == "en" else "polish", 0).stemWord(word)
    stem = stem.translate(_UNACCENTED)
    if language == "en" or len(stem) < 4:
        return stem
    stem = stem[:3] + stem[3:].rstrip("aeiouy")
    for changed, plain in _POLISH_ALTERNATIONS:
        if stem.endswith(changed):
            return stem.removesuffix(changed) + plain
    return stem
