"""Reads the English terms that do not open their definition, or are defined in passing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tools.source_only.facts.definitions import Definition, Kind
from tools.source_only.facts.statements import Layout, Statement
from tools.source_only.language.grammar import head_of, is_name, is_plural
from tools.source_only.language.patterns import INNER_ABBREVIATION
from tools.source_only.language.sorts import sort_by_name, sort_of_noun
from tools.source_only.language.wording import GAP

_WORDS = r"(?:[\w’-]+ ){0,3}?[\w’-]+"
_OTHER_NAMES = rf"(?P<aliases>(?:,? (?:or|also called|also known as) (?:the )?{_WORDS})*)"
_TERM = rf"(?P<article>the )(?P<name>{_WORDS}){_OTHER_NAMES}"
_SUPERLATIVE = (
    r"The (?:\w+ and )?(?:\w+most|(?:larg|small|thick|thinn|long|short|deep)est)"
    r" \w+ (?:of|in) [^,;:()]+?"
)
# The first group describes the term.
_TERM_LAST = [
    re.compile(
        rf"((?:Located|Emerging|Lying|Situated|Between) [^,;:()]+) is {_TERM}(?:\.|;.*|, which .*)"
    ),
    re.compile(rf"({_SUPERLATIVE})(?: is|,) {_TERM}(?:\.|, (?:is|which|\w+ed|made) .*)"),
]
_APPOSITION = re.compile(
    r"(?=(?:^|\b(?:by|to|are|is|called|as|and) )(?P<article>(?:[Tt]he|[Aa]n?) )?"
    rf"(?P<name>(?!called |known |termed ){_WORDS})(?: \((?P<aliases>[A-Z]+)\))?, (?:or (?=the ))?"
    r"(?P<meaning>(?:an?|the) [^,;:()]+?)(?:\.$|;))"
)
# It sets a description apart from the next item of a list, and from a clause.
_DESCRIPTION = re.compile(
    r"(?:an?|the) (?P<genus>(?:[\w-]+ ){1,3}?)(?:of|in which|that|on|from|the) "
)
_OWNED = re.compile(r"\b(?:damage|injury|trauma|\w+(?:ion|ure)) to (?:the |an? )?$")
# Two adjectives, as in "the medial and lateral walls", end no list.
_LAST_ITEM = re.compile(r"(?<!ior)(?<!al) (?:and|or) ")
_CLAUSE = re.compile(r"\b(?:is|are|was|were|has|have|will|may|can)\b")


def apposed_in(statements: Sequence[Statement]) -> Iterator[Definition]:
    for statement in statements:
        if statement.language == "en" and statement.layout == Layout.PROSE:
            text = INNER_ABBREVIATION.sub("", statement.text)
            yield from _named_last(statement, text)
            yield from _named_first(statement, text)


def _named_last(statement: Statement, text: str) -> Iterator[Definition]:
    for pattern in _TERM_LAST:
        if (match := pattern.fullmatch(text)) and is_name(match["name"], "en"):
            found = _definition(statement, match, f"{match[1]} is {GAP}.")
            if sort_by_name(found) and not found.is_plural and not _CLAUSE.search(match[1]):
                yield _by_its_least_telling_name(found)


def _by_its_least_telling_name(found: Definition) -> Definition:
    names = (found.name, *found.aliases)
    readings = (
        replace(found, name=name, aliases=tuple(each for each in names if each != name))
        for name in names
        if is_name(name, "en")
    )
    return min(readings, key=lambda each: sum(map(each.is_echoed, each.terms)))


def _named_first(statement: Statement, text: str) -> Iterator[Definition]:
    for match in _APPOSITION.finditer(text):
        name, meaning = match["name"], match["meaning"]
        description = _DESCRIPTION.match(meaning)
        if not description or not is_name(name, "en") or is_plural(name, "en"):
            continue
        genus = description["genus"].split()[-1]
        found = _definition(statement, match, f"{GAP} is {meaning}.", meaning)
        sort, genus_sort = sort_by_name(found), sort_of_noun(genus)
        agrees = sort == genus_sort or not (genus_sort or meaning.startswith("the "))
        # In "damage to the spleen, a cause of…" the last noun is not the one described.
        is_owned = _OWNED.search(text, 0, match.start("name"))
        is_clause = _CLAUSE.search(re.split(r" (?:that|which) ", meaning)[0])
        is_listed = head_of(name, "en") == genus or _LAST_ITEM.search(meaning)
        if sort and agrees and not (is_owned or is_clause or is_listed):
            yield found


def _definition(
    statement: Statement, match: re.Match[str], gapped: str, meaning: str = ""
) -> Definition:
    aliases = re.split(r",? (?:or|also called|also known as) (?:the )?", match["aliases"] or "")
    return Definition(
        statement,
        Kind.DEFINED if meaning else Kind.NAMED,
        match["name"],
        gapped,
        article=(match["article"] or "").lower(),
        aliases=tuple(filter(None, aliases)),
        is_plural=is_plural(match["name"], "en"),
        meaning=meaning,
    )
