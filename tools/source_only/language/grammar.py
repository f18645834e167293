"""Words, names and number, as far as their spelling gives them away."""

import re

from resources.text.language import STOP_WORDS
from tools.checks.terms import term, words
from tools.source_only.language import polish

Terms = frozenset[str]

ARTICLE = re.compile(r"(?:the|an?) ", re.I)
_LINKS = {"pl": {"w", "z", "do", "na", "u", "po"}, "en": {"of"}}
# Words that make a phrase a description or a pointer, not the name of something.
_VAGUE = {
    "pl": re.compile(
        r"(?:inn|niektór|każd|wszystk|pewn|kolejn|ważn|dan|różn|liczn|nasz|swoj|cał|określon|podobn"
        r"|słynn|pozostał|dobr|now|typow|ostatni|obecn|sam|tak)(?:[aeyiąo]|ie|ych|ich|ym|im|ymi|ego|ej)?"
        r"|naj\w+(?:sz\w+|ej)"
        r"|wiele|większość|część|jed(?:en|n[aoe]\w{0,2})|przykład\w*|uwag\w+|wynik\w*"
        r"|cel(?:e|em)?|efekt(?:y|em)|problem\w{0,2}|badania|badacze|naukowcy|ludzie|osob[ay]"
        r"|autor\w{0,4}|pytanie|rezultat\w*|powód|często|zwykle|czasem|dziś|obecnie|zazwyczaj"
        r"|prawidłowo|np|definicja|objawy|leczenie|przyczyn[ay]|powikłania|(?:przeciw)?wskazania"
        r"|egzamin|kolokwium|termin|źródło|oba|obie|obu|trzy|dwie|cztery|pacjent\w*|\w+ąc|dlatego|nawet"
        r"|rozdział|drug[aie]|mimo|pomimo|poza|wobec|według|dzięki|choć|chociaż|wszystko|zawsze|nigdy|dopiero|raczej"
        r"|właśnie|jedynie|głównie|również"
    ),
    "en": re.compile(
        r"another|several|various|same|different|important|typical|normal|one|two|three|four|few"
        r"|example|notes?|results?|reason|problem|purpose|term|word|name|people|study|studies|exam"
        r"|treatment|symptoms|causes?|diagnosis|patients?|individuals?|process|condition|latter"
        r"|former|additional|remaining|next|last|final|initial|\w+(?<!a)ly|\w+ally|larger|smaller"
        r"|largest|smallest|source|since|although|once|like|unlike|often|located|near|over|without"
        r"|despite|definition|human"
    ),
}
_BARE_NOUN = re.compile(
    r"zjawisko?|proces|podejście|metoda|technika|teoria|model|pojęcie|stan|sytuacja|zadanie|pole"
    r"|zaburzenie|mechanizm|struktura|choroba|lek|układ|system|method|theory|structure|disease|drug|valve"
)
_NAME_WORD = re.compile(r"[^\W\d_][\w’'–-]*")
_MAX_NAME_WORDS = 4
_PLURAL_EN = re.compile(r"(?:[^sui]s|ae|^(?:atria|septa|ganglia|bacteria|sulci|nuclei|alveoli))$")


def content_terms(text: str, language: str) -> Terms:
    stop_words = STOP_WORDS[language]
    return frozenset(term(word, language) for word in words(text) if word not in stop_words)


def is_name(phrase: str, language: str) -> bool:
    """Whether a phrase, less its article, has the shape of a term."""
    parts = phrase.split()
    if not 0 < len(parts) <= _MAX_NAME_WORDS or not all(map(_NAME_WORD.fullmatch, parts)):
        return False
    for place, part in enumerate(parts):
        word = part.lower()
        is_link = word in _LINKS[language] and 0 < place < len(parts) - 1
        is_letter = place > 0 and len(part) == 1 and part.isupper()
        if word in STOP_WORDS[language] and not is_link and not is_letter:
            return False
        if _VAGUE[language].fullmatch(word) or (place and word == parts[place - 1].lower() + "s"):
            return False
    if language == "pl" and any(map(polish.is_past, parts)):
        return False
    is_bare = _BARE_NOUN.fullmatch(phrase.lower())
    return not is_bare and len(phrase) > 2 and len(head_of(phrase, language)) > 1


def head_of(name: str, language: str) -> str:
    """The noun that the rest of a name describes."""
    return _english_head(name) if language == "en" else polish.head_of(name)


def _english_head(name: str) -> str:
    return re.sub(r" of .*| \w$", "", name.lower()).split()[-1]


def is_plural(name: str, language: str) -> bool:
    if language == "en":
        return bool(_PLURAL_EN.search(head_of(name, language)))
    return polish.gender_of(name) == polish.PLURAL
