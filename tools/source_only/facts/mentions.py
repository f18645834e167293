"""Finds terms that a text keeps using without defining them. They serve as wrong answers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from tools.source_only.facts.definitions import Definition, Kind
from tools.source_only.facts.statements import Statement
from tools.source_only.language import polish
from tools.source_only.language.grammar import is_name, is_plural
from tools.source_only.language.sorts import sort_of_noun

_MIN_USES = {"pl": 2, "en": 2}
_PARTICIPLE = re.compile(r"(?:ąc|[ao]n)[yae]$")
# It needs no article and no adjective.
_PROCEDURE = re.compile(r"\b[a-z]{3,}(?:plasty|scopy|graphy|ectomy)\b|\b[a-z]+ation\b")
_PHRASE = {
    "pl": re.compile(r"\b(?=(\w{3,} [a-ząćęłńóśźż-]{4,}[yiae])\b(?! (?:za|przez|się)\b))"),
    "en": re.compile(
        r"\b[Tt]he ((?:(?:left|right|great|[a-z]+(?:al|ar|ary|ic|ac|id|ous|ior)) ){1,2}[a-z]+"
        # A Latin noun is a name by itself.
        r"|[a-z]+dium|[A-Z]+ [a-z]+)"
        r"(?=[,.;]| (?:is|are|and|or|to|in|into|of|that|which|with|from)\b)"
    ),
}


def row_names(statements: Sequence[Statement]) -> Iterator[Definition]:
    """The first cells of a table, which hold even where a PDF has garbled the other ones."""
    for passage, statement in {each.passage: each for each in statements}.items():
        language = statement.language
        for name in (
            row.cells[0].text for row in passage.blocks if row.cells and not row.is_header
        ):
            if is_name(name, language) and sort_of_noun(name.lower()) and language == "pl":
                plural = is_plural(name, language)
                yield Definition(statement, Kind.MENTIONED, name.lower(), "", is_plural=plural)


def recurring_names(statements: Sequence[Statement]) -> Iterator[Definition]:
    """A noun of a known sort with its adjective: "left atrium", "płat skroniowy"."""
    uses: dict[str, list[Statement]] = defaultdict(list)
    for statement in statements:
        for name in _PHRASE[statement.language].findall(statement.text):
            uses[
                name if name.split()[0].isupper() and statement.language == "en" else name.lower()
            ].append(statement)
        if statement.language == "en":
            for name in _PROCEDURE.findall(statement.text):
                if not name.endswith("ation") or sort_of_noun(name) == "method":
                    uses[name].append(statement)
    for name, (first, *others) in uses.items():
        language = first.language
        if len(others) + 1 < _MIN_USES[language] or not is_name(name, language):
            continue
        if language == "pl" and _PARTICIPLE.search(name):
            continue
        is_english = language == "en"
        is_procedure = is_english and _PROCEDURE.fullmatch(name)
        has_sort = is_procedure or sort_of_noun(name.split()[-is_english])
        if has_sort and (is_english or polish.is_nominative(name)):
            article = "the " if is_english and not is_procedure else ""
            yield Definition(
                first, Kind.MENTIONED, name, "", article, (), is_plural(name, language)
            )
