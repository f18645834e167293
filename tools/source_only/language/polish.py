"""The gender, number and case of Polish terms, read from their endings."""

import re

MASCULINE, FEMININE, NEUTER, PLURAL = "m", "f", "n", "pl"

_ADJECTIVE = re.compile(
    r"(?:ow|(?<!bło)(?<!stro)[bcjlmprtwzżdłh]n|[^i]on|[sc]k|ow?at|[iy]st|ąc|cz(?=y)|yn(?=[ye]$)"
    r"|^lew|^praw|^biał|^mał|^duż|^szar|^stał|^gładk|rwsz|^drug|[dl]n(?=i))"
    r"(?:[yiaeą]|i[ae]|[yi]mi?|[yi]ch|i?ego|i?ej)$"
)
_NOUN_LOOKING_LIKE_ONE = re.compile(
    r"(?:ni[ae]|[oe]ny|^głow[ay]|^mow[ay]|budow[ay]|pona|błona|owie|[iy]zna|(?:oni|ali|cy)sta)$"
)
_NEUTER = re.compile(r"(?:o|um|ę|[^ij]ie|rze|serce|pole|płuco|oe|cze|sze)$")
_NEUTER_PLURAL = re.compile(
    r"jądra|płuca|nadnercza|naczynia|włókna|żebra|jelita|białka|oskrzela"
    r"|\w+(?:[żzcj]enia|[^m]ania)"
)
_SHOWS_GENDER = re.compile(
    r"_ (?:– |jest |(?:\w+ )?(?=\w+ jest))?\w+(?:[aoe]n|ąc|ęt|ow|ln)[yae]\b"
    r"|(?:[aoe]n|ęt)[yae] jest _|_, (?:\w+ )?(?:któr\w+|\w+(?:[aoe]n|ąc|ln)[yae])\b"
    r"|\b(?:go|ją|jego|jej|niego|niej|nim|nią|sam[ao]?)\b|, \w+ jest \w+(?:[aoe]n|ęt)[yae]\b"
    r"|[–;] jest \w+[yae]\b|^\w+[ao]n[yae] \w+ \w+ _"
)
PAST_TENSE = re.compile(
    r"\b(?!ciał|zawał|kanał|[mc]ał|biał|stał|udział|\w*dział\b|materiał|sygnał|potencjał|żył|tył|sił"
    r"|skali|chwili|\w*trwał[ay]\b(?<!\btrwał.)|(?:nie)?dojrzał|otył|pochył|przedział|oddział)"
    r"\w+(?:[aiyęą]ł[aoy]?|[aiyę]li|edł|arła?)(?:by)?\b",
    re.I,
)
_VERB = re.compile(
    r"\w+(?:uj[eą]|aj[eą]|[^ę]dz[ai]|sza|wia|ża|[aeiuyjźćńż]my|[aeiy]ło|ć)|pozwala|oznacza|wymaga|ma"
    r"|utrudnia|pomaga|wynika|dotyczy|skraca|zapobiega|zapewnia|brzmi|czyni|robi|stanowi|może|wpływa"
    r"|tłumaczy|wyjaśnia|przypomina|zależy|grozi|sprzyja|chroni|tworzy|zmienia|nasila|bywa|jest"
)
_FINITE = re.compile(
    r"\w{2,}(?:uj[eą]|ają|[aeiuy]jmy|[źćńż]my|[aiy]liśmy|ujemy)|jest|są|może|mogą|można|należy|trzeba"
    r"|ma|mają|pozwala|oznacza|wymaga|wynika|dotyczy|zależy|różni[ą]?|stanowią?|pełnią?|tworz[yą]"
)


def is_adjective(word: str) -> bool:
    word = word.lower()
    is_plain = word.endswith(("żony", "czony", "dni", "dnia", "lnia"))
    return bool(_ADJECTIVE.search(word)) and (is_plain or not _NOUN_LOOKING_LIKE_ONE.search(word))


def is_verb(word: str) -> bool:
    is_noun = word.lower().endswith(("ść", "ęć", "somy", "zymy", "ciało", "dusza", "wiedza"))
    return bool(_VERB.fullmatch(word.lower())) and not is_noun


def is_finite(word: str) -> bool:
    """Stricter than `is_verb`: no noun ends like this."""
    return bool(_FINITE.fullmatch(word.lower()))


def is_past(word: str) -> bool:
    return bool(PAST_TENSE.fullmatch(word))


def head_of(name: str) -> str:
    parts = name.lower().split()
    return next((part for part in parts if not is_adjective(part)), parts[0])


def gender_of(name: str) -> str:
    """Of a name in the nominative."""
    head = head_of(name)
    if _NEUTER_PLURAL.fullmatch(head):
        return PLURAL
    if head.endswith("a"):
        # "Naczynia włosowate" shows its number only in the adjective.
        agreeing = [part for part in name.lower().split()[:2] if is_adjective(part)]
        if agreeing and agreeing[0].endswith("e"):
            return PLURAL
        return MASCULINE if head.endswith("ista") else FEMININE
    if head.endswith(("y", "i", "kie", "gie", "śnie", "bie", "pie", "mie", "rie")):
        return PLURAL
    if _NEUTER.search(head):
        return NEUTER
    if head.endswith("e"):
        return PLURAL
    return FEMININE if head.endswith(("ść", "ęć", "krew")) else MASCULINE


def shows_gender(gapped: str) -> bool:
    """Whether a word near the gap agrees with what fills it."""
    return bool(_SHOWS_GENDER.search(gapped))


def is_oblique(name: str) -> bool:
    return bool(
        re.search(r"(?:ą|[^i]ę|em|ów|om|ach|ami|u|[yi]ch|ego|ej|ym|inie)$", name.split()[0])
    )


def is_nominative(name: str) -> bool:
    """A lone noun, or one with an eponym or adjectives that agree with it."""
    head = head_of(name)
    if is_oblique(name) or is_verb(head) or is_adjective(head):
        return False
    ending = {MASCULINE: ("y", "i"), FEMININE: ("a",)}.get(gender_of(name), "e")
    first, *others = name.split()
    if not others:
        # Alone, "-y" and "-i" are as often the genitive as the plural.
        return not head.endswith(("y", "i")) or first[0].isupper()
    return all(
        word.lower() == head
        or (word != first and word[0].isupper())
        or (is_adjective(word) and word.endswith(ending))
        for word in (first, *others)
    )


def is_instrumental(name: str) -> bool:
    """The case of "nazywamy aksonem"."""
    head = head_of(name)
    return head.endswith(("em", "ą", "mi")) and not is_adjective(head)


def instrumental_of(name: str) -> str:
    """Empty where the spelling does not settle it."""
    gender, head = gender_of(name), head_of(name)
    endings = {
        MASCULINE: {"y": "ym", "i": "im"},
        FEMININE: {"a": "ą"},
        NEUTER: {"ie": "im", "e": "ym"},
        PLURAL: {"ie": "imi", "e": "ymi"},
    }[gender]
    inflected: list[str] = []
    parts = name.split()
    for place, part in enumerate(parts):
        ending = next((each for each in endings if part.endswith(each)), "")
        if part.lower() == head:
            inflected.append(_noun_in_instrumental(part, gender))
        elif ending and is_adjective(part) and not (place and part[0].isupper()):
            inflected.append(part.removesuffix(ending) + endings[ending])
        elif part[0].isupper() or not ending:
            # What follows depends on the noun and keeps its own case.
            inflected += parts[place:]
            break
        else:
            return ""
    return " ".join(inflected) if all(inflected) else ""


def plural_of(noun: str) -> str:
    """A guess, to be checked against the text."""
    stem = noun.removesuffix("a")
    is_soft = stem.endswith(("j", "c", "i", "l", "rz", "cz", "ż"))
    return stem + ("e" if is_soft else "i" if stem.endswith(("k", "g")) else "y")


def nominative_of(name: str) -> str:
    """A guess for a name in the instrumental, to be checked against the text."""
    noun, *adjectives = name.split()
    if not all(map(is_adjective, adjectives)):
        return ""
    for ending, plain in (("ymi", "e"), ("imi", "ie"), ("ym", "y"), ("im", "i"), ("ą", "a")):
        adjectives = [re.sub(f"{ending}$", plain, each) for each in adjectives]
    return " ".join([_noun_in_nominative(noun), *adjectives])


def _noun_in_nominative(noun: str) -> str:
    if noun.endswith("ami"):
        return plural_of(noun[:-3])
    return noun[:-1] + "a" if noun.endswith("ą") else re.sub(r"(?:(?<=[kg])i)?em$", "", noun)


def _noun_in_instrumental(noun: str, gender: str) -> str:
    if not noun[1:].islower() or re.search(
        r"(?:ó.|ą[bdż]|[ńśźćę]|e[cłrn]|um|oe|ści|[^kg]i)$", noun
    ):
        return ""
    if gender == PLURAL:
        return noun[:-1] + "ami"
    if noun.endswith("a"):
        return noun[:-1] + "ą"
    stem = re.sub(r"i?ek$", "k", noun) if len(noun) > 4 else noun
    stem = stem[:-1] if gender == NEUTER else stem
    return stem + ("iem" if stem.endswith(("k", "g")) else "em")
