"""Gap questions on the terms and quantities of a text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from resources.passages import Passage
from tools.items import DraftQuestion
from tools.source_only.cells import lists_several
from tools.source_only.distractors import REACH, Distractors
from tools.source_only.effort import Effort
from tools.source_only.facts.amounts import NUMBER, amounts_in, without_minor_timings
from tools.source_only.facts.definitions import Definition, Kind
from tools.source_only.facts.statements import Layout, Statement
from tools.source_only.facts.sureness import is_sure
from tools.source_only.language.grammar import Terms, content_terms
from tools.source_only.vocabulary import Vocabulary
from tools.source_only.wrong_amounts import wrong_amounts
from wolfmed.ops.checkpoints import with_checkpoints

Scored = tuple[float, DraftQuestion]

# On the scale of a distractor's likeness to its key.
_QUANTITY_SCORE = 3.0
_SECOND_USE_PENALTY = 3.0
_LIST_PENALTY = 5.0
_SAME_UNIT_PENALTY = 1.0
_TERMS_OF_A_FACT = 3
_SAME_FACT = 0.25


def candidate_questions(
    passages: Sequence[Passage], *, pool: Sequence[Passage], option_count: int, effort: Effort
) -> list[DraftQuestion]:
    """Best first. Wrong answers come from `pool`."""
    asked = set(passages)
    vocabulary = Vocabulary(list(dict.fromkeys([*_around(asked, pool), *passages])))
    scored = [
        *_on_terms(vocabulary, asked, option_count, effort),
        *_on_amounts(vocabulary, asked, option_count, effort),
    ]
    drafts: list[DraftQuestion] = []
    in_section: dict[object, list[DraftQuestion]] = defaultdict(list)
    for _, draft in with_checkpoints(sorted(scored, key=lambda pair: -pair[0])):
        section = in_section[draft.passage and (draft.passage.uri, draft.passage.heading)]
        if not any(_clash(draft, old) for old in section):
            section.append(draft)
            drafts.append(draft)
    return drafts


def _clash(one: DraftQuestion, other: DraftQuestion) -> bool:
    """Whether one would give the other away."""
    if one.quote == other.quote:
        return _answers(one, other) or _answers(other, one)
    is_same_key = one.options[one.key].lower() == other.options[other.key].lower()
    return not is_same_key and _answers(one, other) and _answers(other, one)


def _answers(one: DraftQuestion, other: DraftQuestion) -> bool:
    answer, shown = other.options[other.key].lower(), f"{one.stem} {one.options[one.key]}".lower()
    return answer in shown and bool(re.search(rf"(?<!\w){re.escape(answer)}", shown))


def _around(asked: set[Passage], pool: Sequence[Passage]) -> list[Passage]:
    """Spares reading a whole book for questions on a few of its pages."""
    files = {passage.uri for passage in asked}
    near = {(each.uri, each.position // REACH + step) for each in asked for step in (-1, 0, 1)}
    return [e for e in pool if e.uri not in files or (e.uri, e.position // REACH) in near]


def _on_terms(
    vocabulary: Vocabulary, asked: set[Passage], option_count: int, effort: Effort
) -> Iterator[Scored]:
    distractors = Distractors(vocabulary)
    earlier: dict[Terms, list[Definition]] = defaultdict(list)
    keys = [
        key
        for key in vocabulary.definitions
        if key.statement.passage in asked
        and is_sure(key, vocabulary)
        and not vocabulary.is_subject(key)
    ]
    keys.sort(key=lambda each: (each.kind, not each.is_introduced))
    for key in with_checkpoints(effort.affordable(keys)):
        uses = earlier[key.terms]
        if any(_asks_again(key, old) for old in uses):
            continue
        options, likeness = distractors.options(key, option_count)
        if len(options) == option_count:
            score = likeness - key.kind - _SECOND_USE_PENALTY * len(uses) - len(key.gapped) / 150
            score -= _LIST_PENALTY * lists_several(key)
            uses.append(key)
            yield score, _draft(key.statement, _stem(key), options)


def _asks_again(key: Definition, old: Definition) -> bool:
    """A term may do several things, but a second definition only rewords the first."""
    if key.kind != Kind.DESCRIBED and not key.is_entry:
        return True
    return len(key.clues & old.clues) > _SAME_FACT * min(len(key.clues), len(old.clues))


def _stem(key: Definition) -> str:
    """An entry is shown under its heading, unless that would name the answer."""
    labelled = key.statement.labelled(key.gapped)
    gives_away = (key.terms - key.clues) & content_terms(labelled, key.language)
    return labelled if key.is_entry and not gives_away else key.gapped


def _on_amounts(
    vocabulary: Vocabulary, asked: set[Passage], option_count: int, effort: Effort
) -> Iterator[Scored]:
    numeric = [each for each in vocabulary.statements if NUMBER.search(each.text)]
    earlier: dict[str, list[Terms]] = defaultdict(list)
    in_unit: Counter[tuple[str, str, str]] = Counter()
    amounts = without_minor_timings(amounts_in(numeric))
    keys = [each for each in amounts if each.statement.passage in asked]
    for amount in with_checkpoints(effort.affordable(keys)):
        fact = frozenset(filter(str.isalpha, amount.statement.terms))
        is_new = all(len(fact & old) < _TERMS_OF_A_FACT for old in earlier[amount.text])
        if is_new:
            earlier[amount.text].append(fact)
            options = [amount.text, *wrong_amounts(amount, numeric, option_count - 1, effort.rng)]
            if len(options) == option_count:
                passage = amount.statement.passage
                place = (passage.uri, passage.heading, amount.unit)
                score = _QUANTITY_SCORE - _SAME_UNIT_PENALTY * in_unit[place]
                in_unit[place] += amount.statement.layout == Layout.PROSE
                draft = _draft(amount.statement, amount.gapped, options)
                yield score - len(amount.gapped) / 150, draft


def _draft(statement: Statement, stem: str, options: Sequence[str]) -> DraftQuestion:
    explanation = statement.text
    return DraftQuestion(stem, tuple(options), 0, explanation, statement.quote, statement.passage)
