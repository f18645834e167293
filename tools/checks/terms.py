"""Reduces wording to the terms that carry its meaning, whatever their inflection."""

import re
import unicodedata

from resources.text.language import STOP_WORDS
from resources.text.words import stem_of

# Signs belong to the term: "Rh+" is not "Rh-", and "<5" is not ">5".
_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_][^\W_]*(?:[+−-](?![\w+-]))?|[<>≤≥]")


def words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def is_stop_word(word: str, language: str) -> bool:
    return word in STOP_WORDS["en" if language == "en" else "pl"]


def term(word: str, language: str) -> str:
    """Returns a word's stem, or a number or sign in one spelling."""
    return stem_of(word, language) if word.isalpha() else word.replace(",", ".").replace("−", "-")
