"""Chooses wrong answers that are of the key's sort and fit its gap."""

import re
from collections import defaultdict
from itertools import chain, islice, pairwise

from tools.source_only.cells import fits_other_rows, rivals_of
from tools.source_only.facts.definitions import Definition, Kind
from tools.source_only.facts.statements import Layout
from tools.source_only.language import polish
from tools.source_only.language.families import family_of
from tools.source_only.language.sorts import CONCRETE, closeness, genus_words, sort_by_name
from tools.source_only.language.wording import GAP, capitalised
from tools.source_only.standing_out import stands_out
from tools.source_only.vocabulary import Vocabulary

# Further off than this many passages, a book is on another subject.
REACH = 80
# A wrong answer that is less like the key than this can be ruled out without knowing anything.
_MIN_LIKENESS = 1.8
_ENOUGH_NEARBY = 20
_MAX_FROM_OTHER_FILES = 300
_CLOSE_DISTRACTORS = 2
_MIN_FOR_THE_REST = 1.2
_SAME_LESSON = 25
_TAUGHT_TOGETHER = 1.5
_OPENS_A_CHAPTER = re.compile(r"wprowadzenie|wstęp|introduction|(?:rozdział|chapter) \d.*", re.I)


class Distractors:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._by_place: dict[tuple[str, int], list[Definition]] = defaultdict(list)
        self._genus: dict[Definition, set[str]] = {}
        self._family = {each: family_of(each) for each in vocabulary.definitions}
        passages = dict.fromkeys(each.passage for each in vocabulary.statements)
        self._chapter_starts = [
            (passage.uri, passage.position)
            for before, passage in pairwise(passages)
            if _OPENS_A_CHAPTER.fullmatch(passage.heading) and before.heading != passage.heading
        ]
        for each in vocabulary.definitions:
            self._genus[each] = {word for word in genus_words(each)[:3] if len(word) > 4}
            if not vocabulary.is_subject(each) and not vocabulary.is_category(each):
                passage = each.statement.passage
                self._by_place[passage.uri, passage.position].append(each)

    def options(self, key: Definition, count: int) -> tuple[list[str], float]:
        """The key and then its distractors, `count` at most, and how alike they are on average."""
        near = self._near(key)
        if key.statement.layout == Layout.CELL:
            if fits_other_rows(key, near):
                return [], 0
            rivals = rivals_of(key, near)
            near = [other for other in near if other.terms not in rivals]
        scored = [(self._likeness(key, other), other) for other in near]
        scored.sort(key=lambda pair: -pair[0])
        chosen: dict[Definition, float] = {}
        options = [self._in_gap(key, key)]
        for score, other in scored:
            least = _MIN_LIKENESS if len(chosen) < _CLOSE_DISTRACTORS else _MIN_FOR_THE_REST
            if len(options) == count or score < least:
                break
            option = self._in_gap(other, key)
            if not option or self._vocabulary.may_also_fit(key, other):
                continue
            # Among three arteries, the one option that is none stands out.
            is_last = len(options) == count - 1 > 2
            if is_last and key.head != other.head and {e.head for e in chosen} == {other.head}:
                continue
            if not any(self._vocabulary.are_synonyms(other, taken) for taken in chosen):
                chosen[other] = score
                options.append(option)
        if stands_out(key, list(chosen), self._vocabulary.sorts[key.terms]):
            return [], 0
        return options, sum(chosen.values()) / max(1, len(chosen))

    def _near(self, key: Definition) -> list[Definition]:
        uri, here = key.statement.passage.uri, key.statement.passage.position
        places = [(uri, position) for position in range(here - REACH, here + REACH + 1)]
        near = [other for place in places for other in self._by_place.get(place, ())]
        if len(near) < _ENOUGH_NEARBY:
            elsewhere = (found for place, found in self._by_place.items() if place[0] != uri)
            near += islice(chain.from_iterable(elsewhere), _MAX_FROM_OTHER_FILES)
        return [
            other
            for other in near
            if _agrees(key, other) and not self._is_from_elsewhere(key, other)
        ]

    def _in_gap(self, definition: Definition, key: Definition) -> str:
        name = self._vocabulary.name_of(definition)
        if key.language == "pl" and not (name := self._declined(name, definition, key)):
            return ""
        follows_key = key.is_plural or key.is_entry or bool(key.article) == bool(definition.article)
        # "The right atrium" is one of a kind, and takes no other article.
        is_unique = definition.article == "the " and key.article in ("a ", "an ")
        article = key.article if follows_key and not is_unique else definition.article
        if article in ("a ", "an "):
            article = "an " if name[0].lower() in "aeiou" else "a "
        return capitalised(article + name) if key.gapped.startswith(GAP) else article + name

    def _declined(self, name: str, definition: Definition, key: Definition) -> str:
        """In the key's case and number, or empty if the text does not confirm the form."""
        needs_plural = key.is_plural and not definition.is_plural and not key.is_entry
        if definition.is_inflected and key.is_inflected and not needs_plural:
            return name
        if definition.is_inflected or needs_plural:
            # Most feminine plurals are spelt like the genitive, so finding one proves nothing.
            if needs_plural and (" " in name or (name.endswith(("a", "ą")) and name[-2] != "j")):
                return ""
            name = polish.nominative_of(name) if definition.is_inflected else name
            name = polish.plural_of(name) if needs_plural else name
            if not name or not self._vocabulary.uses(name.split()[0]):
                return ""
        if key.is_inflected:
            return polish.instrumental_of(name)
        is_cell = key.statement.layout == Layout.CELL
        is_free = (
            key.is_plural
            or is_cell
            or (key.meaning and key.gapped.startswith(GAP) and not key.is_entry)
        )
        if not is_free and polish.shows_gender(key.gapped):
            return name if polish.gender_of(name) == polish.gender_of(key.name) else ""
        return name

    def _likeness(self, key: Definition, other: Definition) -> float:
        sorts = self._vocabulary.sorts
        sort = closeness(sorts[key.terms], sorts[other.terms])
        if self._are_taught_together(key, other):
            sort = max(sort, _TAUGHT_TOGETHER)
        here, there = key.statement, other.statement
        is_listed_with = key.is_entry and other.is_entry and here.labels == there.labels
        return (
            (2.5 if is_listed_with else sort)
            + 2.5 * (key.head == other.head)
            + 2.0 * (key.head != other.head and self._family[key] == self._family[other] != "")
            + 1.5 * bool(key.terms & key.clues & other.terms)
            + 1.0 * bool(self._genus[key] & self._genus[other])
            + 0.7 * (key.name[-3:] == other.name[-3:])
            - 0.5 * (not other.gapped)
            + 2 / (1 + _distance(key, other) / 4)
            + 0.5 * (here.passage.heading == there.passage.heading)
            + 3 * len(key.clues & other.clues) / (1 + len(key.clues | other.clues))
            - 0.3 * abs(len(key.terms) - len(other.terms))
            - 0.7 * (key.is_plural != other.is_plural)
            - 0.7 * (key.article[:1] != other.article[:1])
        )

    def _are_taught_together(self, key: Definition, other: Definition) -> bool:
        """Abstract terms show no sort, but those defined side by side get mixed up."""
        sorts = {self._vocabulary.sorts[each.terms] for each in (key, other)}
        return (
            key.kind == Kind.DEFINED
            and other.kind <= Kind.NAMED
            and not sorts & CONCRETE
            and ("" in sorts or sorts <= {"process", "idea"})
            and self._is_same_lesson(key, other)
            and all(map(self._vocabulary.is_marked, (key, other)))
        )

    def _is_same_lesson(self, key: Definition, other: Definition) -> bool:
        here, there = key.statement.passage, other.statement.passage
        first, last = sorted((here.position, there.position))
        return _distance(key, other) <= _SAME_LESSON and not any(
            uri == here.uri and first < position <= last for uri, position in self._chapter_starts
        )

    def _is_from_elsewhere(self, key: Definition, other: Definition) -> bool:
        """An organ is an organ in any chapter, but a "process" from another one fools nobody."""
        sorts = {self._vocabulary.sorts[each.terms] for each in (key, other)}
        is_far = not self._is_same_lesson(key, other)
        is_in_book = key.statement.passage.page is not None
        is_broad = len(sorts) > 1 or sorts <= {"", "process", "idea", "substance"}
        is_akin = key.head == other.head or key.name[-3:] == other.name[-3:]
        # With no sort to go by, only being defined side by side makes two terms alike.
        if "" in sorts and key.head != other.head and sorts != {"", "disorder"}:
            is_in_prose = is_in_book and not key.is_entry
            if other.kind == Kind.MENTIONED or (
                is_in_prose and not self._are_taught_together(key, other)
            ):
                return True
        return is_in_book and is_far and is_broad and not (is_akin and len(sorts) == 1)


def _distance(key: Definition, other: Definition) -> int:
    here, there = key.statement.passage, other.statement.passage
    return abs(here.position - there.position) if here.uri == there.uri else REACH


def _agrees(key: Definition, other: Definition) -> bool:
    if key.language != other.language:
        return False
    # A drug from the next list is no answer among kinds of breathing.
    is_from_other_list = other.is_entry and key.statement.labels != other.statement.labels
    if key.is_entry and is_from_other_list and not sort_by_name(key) == sort_by_name(other) != "":
        return False
    if key.statement.layout == Layout.CELL:
        return other.statement.layout == Layout.CELL and _distance(key, other) == 0
    # A table's first column may hold half a name, such as "Mitral" under "Valve".
    if other.statement.layout == Layout.CELL and not sort_by_name(other):
        return False
    # Several sorts of thing lie in any one place.
    if key.gapped.endswith(f" is {GAP}.") and sort_by_name(key) != sort_by_name(other):
        return False
    # "The fistula" would name no particular vessel.
    if key.article == "the " and other.article in ("a ", "an ") and family_of(key):
        return False
    can_be_made_plural = key.is_plural and key.language == "pl"
    # Polish "to" shows no number.
    is_free = key.is_entry or key.gapped.startswith(f"{GAP} to ")
    return key.is_plural == other.is_plural or is_free or can_be_made_plural
