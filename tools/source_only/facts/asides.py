"""Reads what a Polish sentence says in passing about a glossed term."""

import re
from collections.abc import Iterator, Sequence

from tools.source_only.facts.definitions import Definition, Kind, is_noun_phrase
from tools.source_only.facts.glosses import glossed_names
from tools.source_only.facts.statements import Statement
from tools.source_only.language import polish
from tools.source_only.language.grammar import content_terms, is_plural
from tools.source_only.language.wording import GAP, stands_alone

_PARTICIPLE = re.compile(r", (\w+(?:[ao]n|ln)[yae] [^,;.]+)(?=\.|, (?:oraz )?\w+ \w+(?: \(|,))")
_APPOSITION = re.compile(
    r"(?:, czyli|,? – (?:tj\.|czyli)|[,:]| –) "
    r"(?!czyli|któr|gdzie|więc|oraz|albo|jedna|ponie|zgodnie"
    r"|\w+ąc |\w+(?:iej|nie) \w+ąc)(\w{4,} [^;:–]+)"
)
# Between a subject and its verb: "Receptory, białka błony, z którymi wiąże się lek, różnią się…".
_INSERTED = re.compile(
    r"(?:, czyli|,| –) (\w{4,} [^,;:–]+(?:, (?:\w+ )?któr[^,;:–]+)?)(?:,| –) (\w+)"
)
_PREDICATE = re.compile(r" (?:jest|są|ma|mają|\w{3,}(?:uje|ują|ają)) ")
_LOCATES = re.compile(r"\w (?:znajduje się|leży|to tzw\.|nosi nazwę) $")
# The term comes second: "Zewnętrzna powierzchnia komórki to błona półprzepuszczalna (ang. …)."
_ENDS_IN_TERM = re.compile(r"\w (?:to|zajmuje się) $")


def glossed_in(statements: Sequence[Statement], read: Sequence[Definition]) -> Iterator[Definition]:
    """Those that `read` does not already hold."""
    known = {(each.statement, each.terms) for each in read}
    for statement in statements:
        for name in glossed_names(statement):
            before, found, after = statement.text.partition(name)
            if found and (statement, content_terms(name, "pl")) not in known:
                yield _read(statement, name, before, re.sub(r"^ \([^()]*\)", "", after))


def _read(statement: Statement, name: str, before: str, after: str) -> Definition:
    kind, gapped, meaning = Kind.MENTIONED, f"{before}{GAP}{after}", ""
    if polish.is_instrumental(name):
        plural = name.split()[0].endswith("mi")
        return Definition(statement, kind, name, gapped, is_plural=plural, is_inflected=True)
    plural = is_plural(name, "pl")
    others = tuple(glossed_names(statement))
    is_named = _LOCATES.search(before) or (_ENDS_IN_TERM.search(before) and after == ".")
    if is_named and stands_alone(gapped, "pl"):
        kind = Kind.NAMED
    elif participle := _PARTICIPLE.match(after):
        kind, gapped = Kind.DESCRIBED, f"{GAP} {'są' if plural else 'jest'} {participle[1]}."
    elif meaning := _in_apposition(before, after, others):
        kind, gapped = Kind.DESCRIBED, f"{GAP} to {meaning}."
    elif not before and _PREDICATE.match(after):
        kind = Kind.DESCRIBED
    return Definition(
        statement, kind, name, gapped, is_plural=plural, meaning=meaning, is_introduced=True
    )


def _in_apposition(before: str, after: str, terms: tuple[str, ...]) -> str:
    if before:
        found = _APPOSITION.fullmatch(after)
    elif (found := _INSERTED.match(after)) and not polish.is_finite(found[2]):
        return ""
    # After a comma, another term is the next item of a list.
    if not found or not is_noun_phrase(found[1]) or found[1].startswith(terms):
        return ""
    first, second = found[1].split()[:2]
    # "…, odnoszący się do nastroju" has no noun of its own.
    is_governed = len(second) < 4 or second == "przez" or polish.is_oblique(second)
    is_headless = is_governed and (polish.is_adjective(first) or first.endswith(("ana", "any")))
    return "" if is_headless or polish.is_oblique(first) else found[1].rstrip(".")
