"""The terms of the sources, and what the sources say about how they are related."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from resources.passages import Passage
from tools.source_only.facts.appositions import apposed_in
from tools.source_only.facts.asides import glossed_in
from tools.source_only.facts.definitions import Definition, Kind, definitions_in
from tools.source_only.facts.glosses import glossed_names, glossed_terms
from tools.source_only.facts.mentions import recurring_names, row_names
from tools.source_only.facts.statements import Layout, Statement, statements_of
from tools.source_only.language.grammar import Terms, content_terms
from tools.source_only.language.kinship import (
    abbreviates,
    is_a_phase,
    is_among,
    is_given_as_alias,
    may_be_wider,
)
from tools.source_only.language.patterns import ALSO_CALLED, CONTRAST, PART_OF
from tools.source_only.language.sorts import CONCRETE, genus_words, sort_by_name, sort_of
from tools.source_only.language.wording import GAP, GLOSS, stands_alone
from wolfmed.ops.checkpoints import with_checkpoints

_SAME_FACT = 0.85
# A term in more of a long text's statements than this is its subject, and true of too much.
_SUBJECT_SHARE = 0.1
_SUBJECT_MENTIONS = 30
_FEW_GLOSSES = 10
_KINDS_OF_A_CATEGORY = 3
_USES_OF_A_LABEL = 2


class Vocabulary:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.statements = statements_of(passages)
        self._holders: dict[str, set[Statement]] = defaultdict(set)
        for statement in with_checkpoints(self.statements):
            for each in statement.terms:
                self._holders[each].add(statement)
        self._max_mentions = max(_SUBJECT_MENTIONS, _SUBJECT_SHARE * len(self.statements))
        common = (term for term, held in self._holders.items() if len(held) > self._max_mentions)
        self._subjects = tuple(term for term in common if len(term) > 3)
        # The next statement, where it goes on about the same thing.
        self._sequels = {
            first: second
            for first, second in pairwise(self.statements)
            if not stands_alone(second.text, second.language)
        }
        text = "\n".join(statement.text for statement in self.statements)
        self._mid_sentence = Counter(re.findall(r"(?<=[\w,] )[^\W\d_]+", text))
        self._has_glosses = sum(bool(GLOSS.search(s.quote)) for s in self.statements) > _FEW_GLOSSES
        found = definitions_in(self.statements)
        found += [*glossed_in(self.statements, found), *apposed_in(self.statements)]
        self._marked = {terms for each in self.statements for terms in glossed_terms(each)}
        self._marked |= {
            each.terms for each in found if each.is_introduced or each.kind == Kind.NAMED
        }
        self.definitions = self._of_real_terms(found)
        defined = {each.terms for each in self.definitions}
        mentioned = [*recurring_names(self.statements), *row_names(self.statements)]
        self.definitions += [each for each in mentioned if each.terms not in defined]
        self._by_name: dict[Terms, list[Definition]] = defaultdict(list)
        self._names_with: dict[str, set[Terms]] = defaultdict(set)
        self.sorts: dict[Terms, str] = {}
        for definition in with_checkpoints(self.definitions):
            self._by_name[definition.terms].append(definition)
            for term in definition.terms:
                self._names_with[term].add(definition.terms)
            self.sorts[definition.terms] = self.sorts.get(definition.terms) or sort_of(definition)

    def mentions(self, terms: Terms) -> set[Statement]:
        holders = sorted((self._holders.get(each, set()) for each in terms), key=len)
        return set.intersection(*holders) if holders else set()

    def name_of(self, definition: Definition) -> str:
        """As it is spelt in the middle of a sentence."""
        name = definition.name
        first = name.split()[0]
        uses = self._mid_sentence
        opens = definition.gapped.startswith(GAP) and not definition.article
        is_common = first[1:].islower() and "’" not in first and uses[first] <= uses[first.lower()]
        return name[0].lower() + name[1:] if opens and is_common else name

    def uses(self, word: str) -> bool:
        return self._mid_sentence[word] > 0

    def is_marked(self, definition: Definition) -> bool:
        """Somewhere the author shows that it is a term."""
        return definition.terms in self._marked

    def is_subject(self, definition: Definition) -> bool:
        return len(self.mentions(definition.terms)) > self._max_mentions

    def is_category(self, definition: Definition) -> bool:
        """Like "układ nerwowy" beside "obwodowy układ nerwowy" and its fellows."""
        kinds = sum(definition.terms < name for name in self._names_with[min(definition.terms)])
        return kinds >= _KINDS_OF_A_CATEGORY

    def are_synonyms(self, one: Definition, other: Definition) -> bool:
        """Or one is a kind of the other, as "tętnice wieńcowe" are "tętnice"."""
        if one.terms <= other.terms or other.terms <= one.terms:
            return True
        if one.head == other.head and (abbreviates(one, other) or abbreviates(other, one)):
            return True
        # "Terapia rodzin" and "terapia rodzinna".
        shorter, longer = sorted((one.name.lower(), other.name.lower()), key=len)
        if " " in shorter and longer.startswith(shorter):
            return True
        for first, second in ((one, other), (other, one)):
            for definition in self._by_name[first.terms]:
                names = [*definition.aliases, re.sub(r"[,:;].*", "", definition.meaning)]
                if any(content_terms(name, one.language) == second.terms for name in names):
                    return True
            if is_given_as_alias(first, second, self.mentions(one.terms | other.terms)):
                return True
        return False

    def may_also_fit(self, key: Definition, other: Definition) -> bool:
        """Whether the sources give any reason to think that `other` is true in the gap."""
        if other.terms <= key.clues or self.are_synonyms(key, other):
            return True
        # "Late diastole" is a kind of "relaxation, or diastole".
        if any(content_terms(alias, key.language) <= other.terms for alias in key.aliases):
            return True
        together = self.mentions(key.terms | other.terms)
        if any(is_a_phase(each, key) for each in self._by_name[other.terms]):
            return True
        if not other.gapped and any(ALSO_CALLED.search(each.text) for each in together):
            return True
        # Named after the subject of the whole text, it is the wider term: "kora mózgowa".
        is_wider = any(term.startswith(self._subjects) for term in other.terms - key.terms)
        if key.head == other.head and key.kind == Kind.DESCRIBED and is_wider:
            return True
        # "Neurony ruchowe" are no fair answer to a stem about neurons.
        if key.head != other.head and other.head in key.clues and key.kind == Kind.DESCRIBED:
            return True
        if key.head != other.head and may_be_wider(key, other):
            return True
        if key.head == other.head and (is_among(key, other) or is_among(other, key)):
            return True
        clues = key.clues - key.terms
        for statement in self.mentions(other.terms) - {key.statement}:
            shared = len(clues & statement.terms)
            if shared >= _SAME_FACT * len(clues) and not key.terms <= statement.terms:
                return True
        for each in self._by_name[other.terms]:
            is_part_of_entry = key.is_entry and each.is_entry and each.clues <= key.clues
            # "Rasizm to uprzedzenie…": what is said of the class holds for the kind.
            is_kind = not key.is_entry and key.terms <= content_terms(
                " ".join(genus_words(each)), key.language
            )
            if is_kind or is_part_of_entry or clues <= each.clues | each.terms:
                return True
        # What a part does, its whole does too.
        return not key.is_entry and (self._holds(key, other) or self._holds(other, key))

    def _holds(self, whole: Definition, part: Definition) -> bool:
        own = part.terms - whole.terms
        for statement in self.mentions(whole.terms | part.terms):
            before, *after = PART_OF.split(statement.text, maxsplit=1)
            sides = [content_terms(side, statement.language) for side in (before, *after)]
            if after and whole.terms <= sides[0] and own <= sides[1] and not own <= sides[0]:
                return True
        sequels = (self._sequels.get(each.statement) for each in self._by_name[whole.terms])
        texts = (CONTRAST.sub("", each.text) for each in sequels if each)
        return any(PART_OF.search(e) and own <= content_terms(e, whole.language) for e in texts)

    def _of_real_terms(self, found: list[Definition]) -> list[Definition]:
        headings = {(s.passage.heading, s.language) for s in self.statements}
        sure = {content_terms(*heading) for heading in headings}
        sure |= {each.terms for each in found if self.is_marked(each) or self._is_defined(each)}
        # A label that opens an entry under many headings, like "Dawkowanie", is not a term.
        labels = Counter(
            e.terms for e in found if e.is_entry and e.statement.layout == Layout.POINT
        )
        return [
            each
            for each in found
            if (each.terms in sure or self._is_recurring(each))
            and not (each.is_entry and labels[each.terms] >= _USES_OF_A_LABEL)
        ]

    def _is_defined(self, definition: Definition) -> bool:
        name, uses = definition.name, self._mid_sentence
        is_person = not definition.is_entry and name.istitle() and uses[name] > uses[name.lower()]
        # In "Ten skok to potencjał czynnościowy (ang. …)" the term comes second.
        is_reversed = any(map(definition.meaning.startswith, glossed_names(definition.statement)))
        is_sound = definition.is_askable and not is_person and not is_reversed
        # "Nacisk jest bodźcem…" is any sentence, and so is "X to…" where real terms have a gloss.
        is_plain = definition.language == "pl" and (self._has_glosses or not definition.meaning)
        if is_plain and not definition.is_entry and not sort_of(definition):
            return False
        return definition.kind == Kind.DEFINED and is_sound

    def _is_recurring(self, definition: Definition) -> bool:
        if definition.language == "en" and _is_anatomical(definition):
            return True
        if len(definition.terms) < 2 or not sort_of(definition):
            return False
        name = definition.name.lower()
        return sum(name in each.text.lower() for each in self.mentions(definition.terms)) > 2


def _is_anatomical(definition: Definition) -> bool:
    """Such a name is a term even if the text uses it once."""
    return (
        definition.article == "the "
        and sort_by_name(definition) in CONCRETE - {"measure"}
        and (len(definition.terms) > 1 or definition.name.endswith("dium"))
    )
