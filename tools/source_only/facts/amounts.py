"""Finds the statements that give a quantity worth knowing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from resources.text.quantities import Quantity, find_quantities
from tools.source_only.facts.headings import needs_heading
from tools.source_only.facts.statements import Layout, Statement
from tools.source_only.language.grammar import Terms, content_terms
from tools.source_only.language.polish import PAST_TENSE
from tools.source_only.language.wording import GAP, capitalised, stands_alone
from wolfmed.ops.checkpoints import with_checkpoints

NUMBER = re.compile(r"\d+(?:[.,]\d+)?")

_MAX_CHARS = 200
_MAX_AMOUNTS = 2

_COUNTED = re.compile(r" (?:punkt|par\b|pary|point|pairs|chromosom)\w*")
# A story, a survey or a worked example gives quantities that nobody needs to learn.
ANECDOTE = re.compile(
    r"\b(?:1[5-9]\d\d|20[0-4]\d)\b(?![-–]| ?(?:m[lg]|g|kcal|j|IU))|\b(?:would|was|were|had|if"
    r"|assum\w+|example|study|survey|may|remaining|jeśli|gdyby|przykład\w*|badani[aue]\w*|badanych"
    r"|szans\w*|uczestni\w+|USA|Zjednoczon\w+|Amerykan\w+"
    r"|Polsce|populac\w+|population|przegląd\w*|stwierdzono|wydaje|np"
    r"|obecnie|rekord\w*|wyni[oó]sł\w*|currently"
    r"|częstość występowania|egzamin\w*|kolokwi\w+|exam)\b"
    rf"|{PAST_TENSE.pattern}",
    re.I,
)
_STATES_A_NORM = re.compile(
    r"wynos|trwa|waży|ważą|zawiera|liczy|mierzy|stanowi|zwykle|przeciętn|średni|prawidłow"
    r"|norm|typow|dawk|co najmniej|(?:poda|stosu|wykonu|przyjmu|rozpozna|uzna)je się"
    r"|(?:ocenia|zmienia|obniża|powtarza|wymienia|przechowuje) się|lasts?\b|takes|weigh|contain"
    r"|range|averag|typical|usual|dose|peaks|defined|\b(?:is|are) (?:about|approx|around|_)|delay"
    r"|maxim|minim|reach|account",
    re.I,
)
_IS_A_NORM = re.compile(r"norm|prawidłow", re.I)
# With only these around it, a quantity belongs to something that an earlier sentence named.
_GENERIC = re.compile(
    r"\b(?:dawk|maksym|minim|dobow|jednoraz|wynos|zwykl|lek(?:i|u|ów|iem)?\b|poda|norm|wartoś|prawidłow"
    r"|dorosł|dzieci|średni|typow|zalecan|początkow|trwa|dos(?:e|age)|maxim|daily|usual|typical"
    r"|adult|child|drug|value|range|approx|last|recommend|give|initial|averag|mean)\w*",
    re.I,
)
_OPEN_ENDED = re.compile(
    r"-|,? (?:lub|albo|or) (?:\w+ )?(?:niż|wyż|mniej|więcej|less|more|low|high)"
)
_QUANTITY_CELL = re.compile(rf".+ – (?:[^:]+: )?(?:\S+ ){{0,3}}{GAP}(?: \S+){{0,3}}")
_CONVERSION = re.compile(r"(?<=\w) \((?:about |approximately |ok\. )?\d[^()]{1,20}\)")


@dataclass(frozen=True)
class Amount:
    statement: Statement
    # As written: "135–145 mmol/l".
    text: str
    values: tuple[Decimal, ...]
    unit: str
    gapped: str


def amounts_in(statements: Iterable[Statement]) -> list[Amount]:
    """Leaves out a gap that the sources fill in two ways."""
    amounts = [amount for each in with_checkpoints(statements) for amount in _amounts(each)]
    fillings = defaultdict(set)
    for amount in amounts:
        fillings[amount.gapped].add(amount.text)
    return [amount for amount in amounts if len(fillings[amount.gapped]) == 1]


def without_minor_timings(amounts: list[Amount]) -> list[Amount]:
    """Of the milliseconds that a section gives to each step, only the longest is worth asking."""
    sections: dict[tuple[str, str], list[Amount]] = defaultdict(list)
    for amount in amounts:
        statement = amount.statement
        is_step = statement.layout == Layout.PROSE and not _IS_A_NORM.search(statement.text)
        if is_step and amount.unit == "ms":
            sections[statement.passage.uri, statement.passage.heading].append(amount)
    minor = {e for steps in sections.values() for e in sorted(steps, key=lambda e: e.values)[:-1]}
    return [amount for amount in amounts if amount not in minor]


def names_its_subject(text: str, language: str) -> bool:
    return bool(_own_terms(text, language))


def has_named_subject(statement: Statement) -> bool:
    """Tells whether it stands under a name, and not only under "Dawkowanie" or "Dzieci"."""
    return any(names_its_subject(label, statement.language) for label in statement.labels)


def _own_terms(text: str, language: str) -> Terms:
    for quantity in reversed(find_quantities(text)):
        text = text[: quantity.start] + " " * (quantity.end - quantity.start) + text[quantity.end :]
    return frozenset(t for t in content_terms(_GENERIC.sub("", text), language) if len(t) > 1)


def _lies_within(other: list[Quantity], group: list[Quantity]) -> bool:
    return other[0].unit == group[0].unit and group[0].value <= other[0].value <= group[-1].value


def _amounts(statement: Statement) -> Iterator[Amount]:
    text, language = statement.text, statement.language
    if len(text) > _MAX_CHARS or not NUMBER.search(text) or ANECDOTE.search(text):
        return
    groups = statement.quantities
    if len(groups) > _MAX_AMOUNTS:
        return
    is_prose = statement.layout == Layout.PROSE
    for group in groups:
        start, end, unit = group[0].start, group[-1].end, group[-1].unit
        if counted := _COUNTED.match(text, end):
            end = counted.end()
        written, values = text[start:end], tuple(quantity.value for quantity in group)
        is_measure = unit or counted or (not is_prose and len(group) == 2)
        # Only plain numbers can be varied and still look like the key.
        plain = tuple(Decimal(number.replace(",", ".")) for number in NUMBER.findall(written))
        # "5 cm (2 in)" would give itself away.
        if not is_measure or plain[: len(group)] != values or _CONVERSION.match(text, end):
            continue
        if len(group) > 2 or re.search(r"\d-[^\W\d]", written):
            continue
        others = [other for other in groups if other is not group]
        if any(_lies_within(other, group) or _lies_within(group, other) for other in others):
            continue
        gapped = capitalised(f"{text[:start]}{GAP}{text[end:]}")
        if _OPEN_ENDED.match(text, end) or not stands_alone(gapped, language):
            continue
        # A row is known by its first cell, and asked about a cell that is mostly a quantity.
        if statement.layout == Layout.CELL and not _QUANTITY_CELL.fullmatch(gapped):
            continue
        subject = names_its_subject(gapped, language)
        if is_prose and not (subject and _STATES_A_NORM.search(gapped)):
            continue
        if subject or has_named_subject(statement):
            yield Amount(statement, written, values, unit, _labelled(statement, gapped))


def _labelled(statement: Statement, gapped: str) -> str:
    text, language = statement.text, statement.language
    is_under_headings = statement.subject == statement.passage.subject
    if statement.layout == Layout.PROSE and statement.labels and is_under_headings:
        own = _own_terms(gapped, language)
        if not needs_heading(" ".join(statement.labels), text, language, own):
            return gapped
    return statement.labelled(gapped)
