"""Finds terms that a text keeps using without defining them. They serve as wrong answers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from tools.source_only import polish
from tools.source_only.definitions import Definition, Kind
from tools.source_only.grammar import is_name, is_plural
from tools.source_only.sorts import sort_of_noun
from tools.source_only.statements import Statement

_FEWEST_USES = {"pl": 2, "en": 3}
_PARTICIPLE = re.compile(r"(?:ąc|[ao]n)[yae]$")
_PHRASE = {
    "pl": re.compile(r"\b(?=(\w{3,} [a-ząćęłńóśźż-]{4,}[yiae])\b(?! (?:za|przez|się)\b))"),
    "en": re.compile(
        r"\b[Tt]he ((?:left|right|[a-z]+(?:al|ar|ary|ic|id|ous|ior)) [a-z]+)"
        r"(?=[,.;]| (?:is|are|and|or|to|in|into|of|that|which|with|from)\b)"
    ),
}


def recurring_names(statements: Sequence[Statement]) -> Iterator[Definition]:
    """A noun of a known sort with its adjective: "left atrium", "płat skroniowy"."""
    uses: dict[str, list[Statement]] = defaultdict(list)
    for statement in statements:
        for name in _PHRASE[statement.language].findall(statement.text):
            uses[name.lower()].append(statement)
    for name, (first, *others) in uses.items():
        language = first.language
        if len(others) + 1 < _FEWEST_USES[language] or not is_name(name, language):
            continue
        if language == "pl" and _PARTICIPLE.search(name):
            continue
        is_english = language == "en"
        if sort_of_noun(name.split()[is_english]) and (is_english or polish.is_nominative(name)):
            article = "the " if is_english else ""
            yield Definition(
                first, Kind.MENTIONED, name, "", article, (), is_plural(name, language)
            )
