"""Gap questions on the terms and figures of a text."""

import random
from collections.abc import Iterator, Sequence

from resources.passages import Passage
from tools.items import DraftQuestion
from tools.source_only.amounts import amounts_in, wrong_amounts
from tools.source_only.statements import Statement
from tools.source_only.vocabulary import Vocabulary

Scored = tuple[float, DraftQuestion]


def candidate_questions(
    passages: Sequence[Passage], *, pool: Sequence[Passage], option_count: int, rng: random.Random
) -> list[DraftQuestion]:
    """Best first, one a statement. Wrong answers come from `pool`."""
    vocabulary = Vocabulary(list(dict.fromkeys([*passages, *pool])))
    asked = set(passages)
    scored = [
        *_on_terms(vocabulary, asked, option_count - 1),
        *_on_amounts(vocabulary, asked, option_count - 1, rng),
    ]
    best: dict[str, DraftQuestion] = {}
    for _, draft in sorted(scored, key=lambda pair: -pair[0]):
        if len(draft.options) == option_count:
            best.setdefault(draft.quote, draft)
    return list(best.values())


def _on_terms(vocabulary: Vocabulary, asked: set[Passage], wrong_count: int) -> Iterator[Scored]:
    for entry in vocabulary.entries:
        key = entry.definition
        if key.statement.passage in asked and key.is_askable and not entry.name <= entry.clues:
            wrong, likeness = vocabulary.wrong_answers(entry, wrong_count)
            options = [vocabulary.in_gap(key, key), *wrong]
            yield likeness - key.kind, _draft(key.statement, key.gapped, options)


def _on_amounts(
    vocabulary: Vocabulary, asked: set[Passage], wrong_count: int, rng: random.Random
) -> Iterator[Scored]:
    for amount in amounts_in(s for s in vocabulary.statements if s.passage in asked):
        options = [amount.text, *wrong_amounts(amount, wrong_count, rng)]
        yield 2, _draft(amount.statement, amount.gapped, options)


def _draft(statement: Statement, stem: str, options: Sequence[str]) -> DraftQuestion:
    return DraftQuestion(
        stem, tuple(options), 0, statement.text, statement.quote, statement.passage
    )
