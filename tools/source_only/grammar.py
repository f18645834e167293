"""The little grammar that the endings of words give away."""

import re

from resources.language import STOP_WORDS
from tools.checks.terms import term, words

ARTICLE = re.compile(r"(?:the|an?) ", re.I)
_LINKS = {"pl": {"w", "z", "do", "na", "u", "po"}, "en": {"of"}}
# Words that make a phrase a description or a pointer, not the name of something.
_VAGUE = {
    "pl": re.compile(
        r"(?:inn|niektór|każd|wszystk|pewn|kolejn|ważn|główn(?=y\b.)|dan|różn|liczn|nasz|swoj|cał"
        r"|określon|podobn|pozostał|dobr|now|typow|podstawow|ostatni|obecn|takich|sam)"
        r"(?:[aeyiąo]|ie|ych|ich|ym|im|ymi|ego|ej)?|naj\w+sz\w+|wiele|większość|część|jed(?:en|n\w+)"
        r"|przykład\w*|uwag\w+|wynik\w*|cel\w{0,2}|efekt\w{0,2}|problem\w{0,2}|badani\w|badacze"
        r"|naukowcy|ludzie|osob[ay]|autor\w*|odpowiedź|pytanie|rezultat\w*|powód|często|zwykle"
        r"|czasem|dziś|obecnie|zazwyczaj|prawidłowo|np|definicja|objawy|leczenie|przyczyn[ay]"
        r"|powikłania|wskazania|przeciwwskazania|norma|dawka|egzamin|kolokwium|termin|źródło|oba"
        r"|obie|trzy|dwie|cztery|pacjent\w*|\w+ując|dlatego|nawet|właśnie|\w+(?:ły|ła|ło)by"
    ),
    "en": re.compile(
        r"another|several|various|same|different|important|major|main|typical|normal|common|one|two"
        r"|three|four|few|example|notes?|results?|reason|problem|purpose|term|word|name|people|study"
        r"|studies|treatment|symptoms|causes?|diagnosis|patients?|individuals?|process|condition"
        r"|latter|former|additional|remaining|next|last|final|initial|\w+ly|\w{3,}est|exam|source"
        r"|since|although|once|like|unlike|often|located|near|over|without|despite|dose|definition"
    ),
}
_NAME_WORD = re.compile(r"[^\W\d_][\w’'–-]*")
_MOST_NAME_WORDS = 4
_PLURAL_PL = re.compile(r"(?:[^i]e|[kg]ie|[yi]|[cjs]ie)$")
_SINGULAR_PL = re.compile(r"(?:[nc]ie|dzie|rdzie|rze|serce|pole|płuco|oe|ście|wie)$")
_PLURAL_EN = re.compile(r"(?:[^sui]s|ae|\b(?:atria|septa|ganglia|bacteria|sulci|nuclei|alveoli))$")


def content_terms(text: str, language: str) -> frozenset[str]:
    stop_words = STOP_WORDS[language]
    return frozenset(term(word, language) for word in words(text) if word not in stop_words)


def is_name(phrase: str, language: str) -> bool:
    """Whether a phrase, less its article, has the shape of a term."""
    parts = phrase.split()
    if not 0 < len(parts) <= _MOST_NAME_WORDS or not all(map(_NAME_WORD.fullmatch, parts)):
        return False
    for place, part in enumerate(parts):
        word = part.lower()
        is_link = word in _LINKS[language] and 0 < place < len(parts) - 1
        is_letter = (
            len(part) == 1 and part.isupper() and len(parts) > 1 and (place or language == "en")
        )
        if word in STOP_WORDS[language] and not is_link and not is_letter:
            return False
        if _VAGUE[language].fullmatch(word):
            return False
    return len(phrase) > 2


def head_of(name: str, language: str) -> str:
    """The noun that the rest of a name describes."""
    parts = name.lower().split(" of ")[0].split()
    if language == "en":
        return parts[-1]
    return parts[1] if len(parts) > 1 and _is_adjective(parts[0]) else parts[0]


def is_plural(name: str, language: str) -> bool:
    head = head_of(name, language)
    if language == "en":
        return any(_PLURAL_EN.search(word) for word in (head, *re.findall(r"^\w+ae\b", name)))
    parts = name.lower().split()
    # "Naczynia włosowate" shows its number only in the adjective.
    if head.endswith("a") and len(parts) > 1 and parts[1].endswith("e") and _is_adjective(parts[1]):
        return True
    return bool(_PLURAL_PL.search(head)) and not _SINGULAR_PL.search(head)


def is_instrumental(name: str) -> bool:
    """The Polish case of "nazywamy aksonem"."""
    return name.split()[0].endswith(("em", "ą", "mi", "ym", "im"))


def _is_adjective(word: str) -> bool:
    return bool(
        re.search(
            r"(?:ow|[czlrtdjw]n|[sc]k|at|ist|ąc|^lew|^praw|^biał|^mał|^duż|rwsz)(?:[yiae]|ie|ą|ym|ymi)$",
            word,
        )
    )
