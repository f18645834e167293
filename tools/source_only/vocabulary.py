"""The terms of the sources, and which of them make fair wrong answers to each other."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from resources.passages import Passage
from tools.checks.terms import term
from tools.source_only.definitions import Definition, Kind, definitions_in
from tools.source_only.grammar import content_terms, head_of
from tools.source_only.statements import GAP, GLOSS, capitalised, statements_of

Terms = frozenset[str]
_SAME_MEANING = 0.8
_NEARBY_PASSAGES = 60


@dataclass(frozen=True)
class Entry:
    definition: Definition

    @cached_property
    def name(self) -> Terms:
        return content_terms(self.definition.name, self.definition.language)

    @cached_property
    def aliases(self) -> list[Terms]:
        return [content_terms(each, self.definition.language) for each in self.definition.aliases]

    @cached_property
    def clues(self) -> Terms:
        return content_terms(self.definition.gapped, self.definition.language)

    @cached_property
    def head(self) -> str:
        language = self.definition.language
        return term(head_of(self.definition.name, language), language)

    @cached_property
    def genus(self) -> Terms:
        """What sort of thing it is, which a meaning opens with."""
        return content_terms(
            " ".join(self.definition.meaning.split()[:2]), self.definition.language
        )


class Vocabulary:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.statements = list(statements_of(passages))
        found = [Entry(definition) for definition in definitions_in(self.statements)]
        self._text = "\n".join(f"{passage.text}\n{passage.heading}" for passage in passages)
        self._uses: Counter[str] = Counter(re.findall(r"\w+", self._text))
        sure = {entry.name for entry in found if _is_marked(entry.definition)}
        sure |= {content_terms(s.passage.heading, s.language) for s in self.statements}
        subjects = Counter(entry.name for entry in found)
        self.entries = [
            e for e in found if e.name in sure or subjects[e.name] > 1 or _is_defined(e)
        ]
        self._by_name: dict[Terms, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            self._by_name[entry.name].append(entry)

    def wrong_answers(self, key: Entry, count: int) -> tuple[list[str], float]:
        """Up to `count` terms as they would stand in the gap, and how alike the worst one is."""
        scored = [(_likeness(key, other), other) for other in self.entries if _fits(key, other)]
        scored.sort(key=lambda pair: -pair[0])
        chosen: list[Entry] = []
        worst = 0.0
        for score, other in scored:
            if len(chosen) == count:
                break
            if not self._may_be_true(key, other) and not any(
                self._are_synonyms(other, taken) for taken in chosen
            ):
                chosen.append(other)
                worst = score
        return [self.in_gap(other.definition, key.definition) for other in chosen], worst

    def in_gap(self, definition: Definition, key: Definition) -> str:
        name = definition.name
        first = name.split()[0]
        opens = definition.gapped.startswith(GAP) and not definition.article
        if (
            opens
            and first[1:].islower()
            and not re.search(rf"[a-ząęółśżźćń,] {first}\b", self._text)
        ):
            name = name[0].lower() + name[1:]
        article = key.article
        if article in ("a ", "an "):
            article = "an " if name[0].lower() in "aeiou" else "a "
        return capitalised(article + name) if key.gapped.startswith(GAP) else article + name

    def _are_synonyms(self, one: Entry, other: Entry) -> bool:
        if one.name <= other.name or other.name <= one.name:
            return True
        return any(
            alias and (alias <= second.name or second.name <= alias)
            for first, second in ((one, other), (other, one))
            for entry in self._by_name[first.name]
            for alias in entry.aliases
        )

    def _may_be_true(self, key: Entry, other: Entry) -> bool:
        if self._are_synonyms(key, other) or other.name <= key.clues:
            return True
        clues = key.clues - key.name
        return any(
            len(clues & entry.clues) >= _SAME_MEANING * len(clues)
            and clues <= entry.clues | entry.name
            for entry in self._by_name[other.name]
        )


def _is_marked(definition: Definition) -> bool:
    """The author shows that it is a term."""
    quote = definition.statement.quote
    after = quote.partition(definition.name)[2]
    return definition.kind == Kind.NAMED or after.startswith("**") or bool(GLOSS.match(after))


def _is_defined(entry: Entry) -> bool:
    return entry.definition.kind == Kind.DEFINED and bool(entry.definition.meaning)


def _fits(key: Entry, other: Entry) -> bool:
    first, second = key.definition, other.definition
    if (first.language, first.is_inflected) != (second.language, second.is_inflected):
        return False
    return first.is_plural == second.is_plural and (
        first.is_plural or bool(first.article) == bool(second.article)
    )


def _likeness(key: Entry, other: Entry) -> float:
    here, there = key.definition.statement.passage, other.definition.statement.passage
    distance = abs(here.position - there.position) if here.uri == there.uri else _NEARBY_PASSAGES
    first, second = key.definition.name, other.definition.name
    return (
        3 * (key.head == other.head)
        + 1.5 * bool(key.genus & other.genus)
        + (first[-3:] == second[-3:])
        + 2 / (1 + distance / 3)
        + (here.heading == there.heading)
        + 3 * len(key.clues & other.clues) / len(key.clues | other.clues | {""})
        - 0.3 * abs(len(first.split()) - len(second.split()))
    )
