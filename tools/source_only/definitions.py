"""Finds the statements that say what a term is or does."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum

from tools.source_only.grammar import (
    ARTICLE,
    content_terms,
    is_instrumental,
    is_name,
    is_plural,
)
from tools.source_only.statements import GAP, Statement, stands_alone

_FEWEST_CLUES = {"entry": 1, "sentence": 3}
_MOST_CHARS = 300

_NAME = r"(?P<name>[^,;:()]{3,60}?)"
_ALIAS = (
    r"(?: \((?P<bracket>[^()]{1,70})\)"
    r"|, (?:czyli|inaczej|(?:na)?zw?y?w?an[aey](?: też| również| także| inaczej)?|or"
    r"|(?:also )?(?:called|known as)) (?P<comma>[^,]{2,50}),)?"
)
_ENTRY = re.compile(rf"{_NAME}{_ALIAS}(?P<link> [-–—=→] |: | -> )(?P<rest>.+)")
_IS = {
    "pl": r"to(?: jest| są| inaczej)?|oznacza(?:ją)?|polega(?:ją)? na|definiuje się jako"
    r"|(?:jest|są)(?= (?:\w+ ){0,2}\w+(?:em|ą|ami)\b)",
    "en": r"(?:is|are) defined as|refers? to|is(?= (?:an?|the) )|are(?= the | (?:\w+ ){0,3}\w+s\b)",
}
_DOES_PL = """
    wydziela uwalnia wytwarza produkuje odpowiada reguluje kontroluje łączy oddziela otacza pokrywa
    przyjmuje tłoczy zaopatruje przewodzi przekazuje przenosi zawiera składa dzieli leży znajduje
    uczestniczy pełni odgrywa umożliwia zapewnia powoduje hamuje pobudza zwiększa zmniejsza obniża
    przyspiesza zwalnia działa służy stanowi tworzy powstaje przetwarza bada zajmuje opisuje mierzy
    wykorzystuje chroni blokuje naśladuje występuje zachodzi zaczyna odchodzi biegnie obejmuje głosi
    zakłada skupia odzwierciedla dostarcza steruje rejestruje odbiera towarzyszy wiąże przygotowuje
"""
_DOES_EN = """
    secrete release produce regulate control connect separate surround cover line receive pump
    supply drain conduct transmit transport carry contain consist divide lie prevent cause inhibit
    stimulate increase decrease reduce act serve form measure represent show protect block occur
    arise run follow indicate state deliver return bind
"""


class Kind(IntEnum):
    """The surest first."""

    DEFINED = 0
    NAMED = 1
    DESCRIBED = 2


@dataclass(frozen=True)
class Definition:
    statement: Statement
    kind: Kind
    # As written, less its article.
    name: str
    article: str
    aliases: tuple[str, ...]
    is_plural: bool
    # Polish names its terms in the instrumental case too.
    is_inflected: bool
    # The statement with a gap for the name and its article.
    gapped: str
    # What the name stands for, when the statement gives it as a phrase of its own.
    meaning: str = ""

    @property
    def language(self) -> str:
        return self.statement.language

    @property
    def is_askable(self) -> bool:
        """One that is not still supplies a wrong answer to others."""
        is_entry = self.statement.is_point and self.kind == Kind.DEFINED
        clues = content_terms(self.gapped, self.language) - content_terms(self.name, self.language)
        return (
            len(clues) >= _FEWEST_CLUES["entry" if is_entry else "sentence"]
            and len(self.gapped) <= _MOST_CHARS
            and stands_alone(self.gapped, self.language)
        )


def _polish_forms(verb: str) -> str:
    plural = {"a": f"{verb}ją", "e": f"{verb.removesuffix('e').removesuffix('i')}ą"}
    return f"{verb}|{plural.get(verb[-1], verb[:-1] + 'i?ą')}"


_DOES = {
    "pl": "|".join(map(_polish_forms, _DOES_PL.split()))
    + r"|(?:jest|są) (?:odpowiedzialn|położon|zbudowan|zlokalizowan|związan|zaangażowan)\w+",
    "en": "|".join(re.sub("y$", "(?:y|ie)", verb) + "s?" for verb in _DOES_EN.split())
    + r"|(?:is|are) (?:located|made|composed|found|caused|characteri[sz]ed|responsible)",
}
_SUBJECT = {
    (language, kind): re.compile(
        rf"{_NAME}{_ALIAS}(?: [–—-])? (?P<link>{verbs[language]}) (?P<rest>.+)"
    )
    for kind, verbs in ((Kind.DEFINED, _IS), (Kind.DESCRIBED, _DOES))
    for language in verbs
}
_CALLED = {
    "pl": re.compile(
        r"\b(?:nazywamy|nazywa się|(?:nazywan|zwan)(?:[aeyą]|ego|ej|ych|ymi?)(?: jest| są)?) "
        rf"{_NAME}(?: \((?P<bracket>[^()]*)\))?(?: lub (?P<comma>[^,.;()]+))?(?=[,.;:)]| [–—] )"
    ),
    "en": re.compile(
        r"(?<!also )\b(?:called|known (?:\w+ly )?as|referred to as|termed) "
        rf"{_NAME}(?: \((?P<bracket>[^()]*)\))?(?:,? or (?P<comma>[^,.;()]+))?"
        r"(?=[,.;:—]| that | which )"
    ),
}
_CALLED_FIRST = re.compile(rf"{_NAME}{_ALIAS} (?P<link>nazywamy|nazywa się) (?P<rest>.+)")


def definitions_in(statements: Iterable[Statement]) -> list[Definition]:
    return [found for statement in statements for found in _readings(statement)]


def _readings(statement: Statement) -> Iterator[Definition]:
    language, text = statement.language, statement.text
    openings = [(_SUBJECT[language, kind], kind) for kind in (Kind.DEFINED, Kind.DESCRIBED)]
    if statement.is_point:
        openings.insert(0, (_ENTRY, Kind.DEFINED))
    for pattern, kind in [*openings, (_CALLED_FIRST, Kind.NAMED)]:
        if (match := pattern.fullmatch(text)) and (found := _read(statement, match, kind)):
            yield found
            break
    for match in _CALLED[language].finditer(text):
        if found := _read(statement, match, Kind.NAMED):
            yield found


def _read(statement: Statement, match: re.Match[str], kind: Kind) -> Definition | None:
    language, text = statement.language, statement.text
    article = ARTICLE.match(match["name"]) if language == "en" else None
    name = match["name"][article.end() if article else 0 :]
    is_inflected = language == "pl" and is_instrumental(name) and kind == Kind.NAMED
    if not is_name(name, language) or (language == "pl" and kind == Kind.NAMED) != is_inflected:
        return None
    link, rest = match.groupdict().get("link", ""), match.groupdict().get("rest", "")
    if match.re is _ENTRY:
        gapped = f"{GAP} – {rest}"
    elif link:
        gapped = f"{GAP} {link} {rest}"
    else:
        gapped = f"{text[: match.start('name')]}{GAP}{text[match.end() :]}"
    is_phrase = match.re is _ENTRY or link.split(" ")[0] == "to" or link in ("is", "are")
    return Definition(
        statement=statement,
        kind=kind,
        name=name,
        article=article[0].lower() if article else "",
        aliases=tuple(filter(None, (match["bracket"], match["comma"]))),
        is_plural=name.split()[0].endswith("mi") if is_inflected else is_plural(name, language),
        is_inflected=is_inflected,
        gapped=gapped,
        meaning=rest.rstrip(".;,") if is_phrase else "",
    )
