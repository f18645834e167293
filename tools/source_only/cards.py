"""Cards on the terms and figures of a text."""

from collections.abc import Sequence

from resources.passages import Passage
from tools.items import DraftCard
from tools.source_only.amounts import amounts_in
from tools.source_only.statements import Statement, capitalised
from tools.source_only.vocabulary import Vocabulary


def candidate_cards(passages: Sequence[Passage]) -> list[DraftCard]:
    """Best first, one a statement."""
    vocabulary = Vocabulary(passages)
    cards = []
    for entry in sorted(vocabulary.entries, key=lambda entry: entry.definition.kind):
        key = entry.definition
        if key.is_askable and not entry.name <= entry.clues:
            cards.append(_card(key.statement, key.gapped, capitalised(key.name)))
    cards += [_card(a.statement, a.gapped, a.text) for a in amounts_in(vocabulary.statements)]
    best: dict[str, DraftCard] = {}
    for card in cards:
        best.setdefault(card.quote, card)
    return list(best.values())


def _card(statement: Statement, front: str, back: str) -> DraftCard:
    return DraftCard(front, back, statement.quote, statement.passage)
