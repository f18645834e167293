"""Decides whether a sentence with a quantity needs its heading in front of it."""

import re

from tools.source_only.language.grammar import Terms, content_terms

# A dose or a level belongs to a drug that only the heading may name.
_DOSE = re.compile(r"dawk|\bdos(?:e|age|ing)|\d ?(?:[mµμn]?g|mcg|IU|j\.|m?mol|mEq|ml/)", re.I)
_PATIENTS = re.compile(
    r"\b(?:u|w|po|przy|dla|podczas|in|for|after|during) \w|dziec|noworod|niemowl|wcześniak|pł[oó]d"
    r"|dorosł|ciąż|ciężarn|kobiet|mężczy|senior|starsz|pediatr|geriatr|child|infant|newborn|neonat"
    r"|fet(?:al|us)|adult|pregnan|\b(?:wo)?men\b|male|elderly|athlet",
    re.I,
)
_QUESTION = re.compile(r"(?:na czym|co|czym|jak|dlaczego|po co|what|how|why)\b", re.I)
_TERMS_OF_A_FULL_SUBJECT = 4


def states_a_dose(text: str) -> bool:
    return any(map(str.isdigit, text)) and bool(_DOSE.search(text))


def needs_heading(heading: str, sentence: str, language: str, own_terms: Terms) -> bool:
    """In doubt it does. `own_terms` are those of the sentence that say what is measured."""
    if _DOSE.search(sentence) or _PATIENTS.search(heading):
        return True
    is_repeated = bool(content_terms(heading, language) & own_terms)
    return len(own_terms) < _TERMS_OF_A_FULL_SUBJECT or not (
        is_repeated or _QUESTION.match(heading)
    )
