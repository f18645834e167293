"""Finds the statements that say what a term is or does."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from tools.checks.terms import term
from tools.source_only.facts.statements import Layout, Statement
from tools.source_only.language import patterns, polish
from tools.source_only.language.echoes import is_echoed, opens_with_a_clue
from tools.source_only.language.grammar import (
    ARTICLE,
    Terms,
    content_terms,
    head_of,
    is_name,
    is_plural,
)
from tools.source_only.language.wording import GAP, GLOSS, capitalised, stands_alone
from wolfmed.ops.checkpoints import with_checkpoints

_MIN_CLUES = 3
_MAX_CHARS = 260
# An opinion, or one case among many, fits more terms than one.
_LOOSE = re.compile(
    r"_ (?:\S+ ){1,3}(?:jedn\w+ z|niewiaryg|poważn|bardzo złożon|stosunkowo|czasami|często \w+an"
    r"|niezwykl|ważn|główn\w+ (?:element|funkcj)|głównie"
    r"|not |one of|important|leading|very )"
    r"|may also|: (?:brak|none|tak|nie|yes|no)$"
)
# After these, "to" is a pronoun: "Prowadzi to do…", "Pole to porządkuje…".
_NOT_A_MEANING = re.compile(
    r"(?:do|na|w|z|od|o|po|przez|dla|się|nie|tylko|już|też|że|kiedy|gdy|gdyż|jest|są|czy|jak|jako|dlatego|około|trwa|m\.in|np|\w+krotnie|\w+[ąę])\b"
)
_MEASURE = re.compile(r"(?:[^:]*: )?(?:\S+ )?[<>≤≥~]? ?\d")


class Kind(IntEnum):
    """The surest first."""

    DEFINED = 0
    NAMED = 1
    DESCRIBED = 2
    # Only fit to be a wrong answer.
    MENTIONED = 3


@dataclass(frozen=True, eq=False)
class Definition:
    statement: Statement
    kind: Kind
    # As written, less its article.
    name: str
    # The statement with a gap for the name and its article.
    gapped: str
    article: str = ""
    aliases: tuple[str, ...] = ()
    is_plural: bool = False
    # Polish names its terms in the instrumental case too.
    is_inflected: bool = False
    # What the name stands for, when the statement gives it as a phrase of its own.
    meaning: str = ""
    # The author marks the term in this very statement.
    is_introduced: bool = False

    @property
    def language(self) -> str:
        return self.statement.language

    @property
    def is_entry(self) -> bool:
        return self.gapped.startswith(f"{GAP} – ")

    @cached_property
    def terms(self) -> Terms:
        return content_terms(self.name, self.language)

    @cached_property
    def clues(self) -> Terms:
        return content_terms(self.gapped, self.language)

    @cached_property
    def head(self) -> str:
        return term(head_of(self.name, self.language), self.language)

    def is_echoed(self, term: str) -> bool:
        """Whether the clues hold this term of the name, or a word of the same root."""
        # A glossary is meant to say what the roots of a word mean.
        is_opened = not self.is_entry and opens_with_a_clue(term, self.clues, self.language)
        return is_opened or is_echoed(term, self.gapped, self.clues)

    @property
    def is_askable(self) -> bool:
        """One that is not still supplies a wrong answer to others."""
        is_short_by_design = (self.meaning and " to " in self.gapped) or self.gapped.endswith(
            f" is {GAP}."
        )
        return (
            self.kind != Kind.MENTIONED
            and len(self.clues - self.terms)
            >= (1 if self.is_entry else _MIN_CLUES + (not is_short_by_design))
            and len(self.gapped) <= _MAX_CHARS
            and not all(map(self.is_echoed, self.terms))
            and not any(alias.lower() in self.gapped.lower().split() for alias in self.aliases)
            and not _LOOSE.search(self.gapped)
            and stands_alone(self.gapped, self.language)
            and stands_alone(self.name, self.language)
        )


def definitions_in(statements: Iterable[Statement]) -> list[Definition]:
    return [
        found
        for statement in with_checkpoints(statements)
        for clause in _clauses(statement)
        for found in _readings(statement, clause)
    ]


def _clauses(statement: Statement) -> list[str]:
    if statement.layout != Layout.PROSE or re.search(r"\([^)]*;", statement.text):
        return [statement.text]
    text = patterns.INNER_ABBREVIATION.sub("", statement.text).removesuffix(".")
    clauses = patterns.CLAUSE_BREAK[statement.language].split(text)
    return [f"{capitalised(clause)}." for clause in clauses]


def _readings(statement: Statement, text: str) -> Iterator[Definition]:
    language = statement.language
    openings = [
        (patterns.IS[language], Kind.DEFINED),
        (patterns.DOES[language], Kind.DESCRIBED),
        (patterns.IS_CALLED_FIRST, Kind.NAMED),
    ]
    if statement.layout != Layout.PROSE:
        openings.insert(0, (patterns.ENTRY, Kind.DEFINED))
    for pattern, kind in openings:
        if (match := pattern.fullmatch(text)) and (found := _read(statement, match, kind)):
            yield found
            break
    for match in patterns.CALLED[language].finditer(text):
        if found := _read(statement, match, Kind.NAMED):
            yield found


def _read(statement: Statement, match: re.Match[str], kind: Kind) -> Definition | None:
    language, text = statement.language, match.string
    article = ARTICLE.match(match["name"]) if language == "en" else None
    name = patterns.SIZE_OF_A_LETTER.sub("", match["name"][article.end() if article else 0 :])
    link, rest = match.groupdict().get("link", ""), match.groupdict().get("rest", "")
    is_entry = match.re is patterns.ENTRY
    is_inflected = language == "pl" and kind == Kind.NAMED
    if not is_name(name, language) or (
        is_entry and (_MEASURE.match(rest) or _is_title(rest, statement))
    ):
        return None
    if language == "pl" and not is_entry and not _is_polish_subject(name, link, rest, kind):
        return None
    if link:
        # An opening aside stays, as it may be all that tells the term from its fellows.
        gapped = f"{text[: match.start('name')]}{GAP} {'–' if is_entry else link} {rest}"
    else:
        gapped = f"{text[: match.start('name')]}{GAP}{text[match.end() :]}"
    is_phrase = is_entry or link.split(" ")[0] == "to" or link in ("is", "are")
    return Definition(
        statement=statement,
        kind=kind,
        name=name,
        gapped=gapped,
        article=article[0].lower() if article else "",
        aliases=tuple(filter(None, (match["bracket"], match["comma"]))),
        is_plural=_is_plural(name, link.split(" ")[0], language, is_inflected),
        is_inflected=is_inflected,
        meaning=rest.removeprefix("inaczej ").rstrip(".;,") if is_phrase else "",
        is_introduced=_is_introduced(name, statement),
    )


def _is_introduced(name: str, statement: Statement) -> bool:
    after = statement.quote.lower().partition(name.lower())[2]
    return after.startswith("**") or bool(
        GLOSS.match(re.sub(r"^ \((?!ang|łac)[^()]*\)", "", after))
    )


def _is_title(text: str, statement: Statement) -> bool:
    return statement.layout == Layout.POINT and " " in text and text.istitle()


def _is_polish_subject(name: str, link: str, rest: str, kind: Kind) -> bool:
    if kind == Kind.NAMED:
        return polish.is_instrumental(name) and not name.endswith("łą")
    is_adjective = polish.is_adjective(polish.head_of(name))
    if is_adjective or polish.is_oblique(name) or any(map(polish.is_verb, name.split())):
        return False
    if link == "to" and re.match(r"\w+ąc[aey] się \w+(?:em|ą|ami) ", rest):
        return False
    return link != "to" or is_noun_phrase(rest)


def is_noun_phrase(text: str) -> bool:
    """Polish "to" is also a pronoun, and then a verb stands before the first comma."""
    opening = re.split(r"[,;:(–—.]", text)[0].split()
    if not opening or _NOT_A_MEANING.match(opening[0]) or polish.is_verb(opening[0]):
        return False
    if polish.is_oblique(opening[0]) and not opening[0].endswith(("em", "u")):
        return False
    return not any(map(polish.is_finite, opening))


def _is_plural(name: str, verb: str, language: str, is_inflected: bool) -> bool:
    if is_inflected:
        return name.split()[0].endswith("mi")
    if verb in ("is", "are", "jest", "są"):
        return verb in ("are", "są")
    return is_plural(name, language) or (
        verb.endswith("ą") and name.endswith("a") and " " not in name
    )
