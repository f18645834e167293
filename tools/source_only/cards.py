"""Cards on the terms and quantities of a text."""

from collections.abc import Sequence

from resources.passages import Passage
from tools.items import DraftCard
from tools.source_only.facts.amounts import amounts_in
from tools.source_only.facts.definitions import Definition, Kind
from tools.source_only.facts.statements import Layout, Statement
from tools.source_only.facts.sureness import has_plain_meaning, is_sure
from tools.source_only.language.grammar import Terms
from tools.source_only.language.wording import capitalised
from tools.source_only.vocabulary import Vocabulary

# A card is in the language of its source, whatever the language of the interface.
_WHAT_IS = {"pl": ("Co to jest {}?", "Co to są {}?"), "en": ("What is {}?", "What are {}?")}
# With no options to choose from, a description must narrow the answer down by itself.
_MIN_CLUES_WITHOUT_OPTIONS = 5


def candidate_cards(passages: Sequence[Passage]) -> list[DraftCard]:
    """Best first, one a statement and one a term."""
    vocabulary = Vocabulary(passages)
    on_terms: dict[Terms, tuple[int, DraftCard]] = {}
    for key in sorted(
        vocabulary.definitions,
        key=lambda each: (each.kind, not each.meaning, not each.is_introduced),
    ):
        is_vague = key.kind == Kind.DESCRIBED and (
            len(key.clues) < _MIN_CLUES_WITHOUT_OPTIONS or vocabulary.is_subject(key)
        )
        if is_sure(key, vocabulary) and not is_vague:
            on_terms.setdefault(key.terms, (key.kind, _on_term(key, vocabulary)))
    on_amounts = [
        (Kind.DEFINED, _card(amount.statement, amount.gapped, amount.text))
        for amount in amounts_in(vocabulary.statements)
    ]
    best: dict[str, DraftCard] = {}
    for _, card in sorted([*on_terms.values(), *on_amounts], key=lambda pair: pair[0]):
        best.setdefault(card.quote, card)
    return list(best.values())


def _on_term(key: Definition, vocabulary: Vocabulary) -> DraftCard:
    name = key.article + vocabulary.name_of(key)
    if key.statement.layout == Layout.CELL:
        column, _, cell = key.meaning.partition(": ")
        front = key.statement.labelled(f"{key.name} – {column}" if cell else key.name)
        return _card(key.statement, front, capitalised(cell or column))
    if key.is_entry:
        front = key.statement.labelled(capitalised(key.name))
    elif has_plain_meaning(key):
        front = _WHAT_IS[key.language][key.is_plural].format(name)
    else:
        return _card(key.statement, key.gapped, capitalised(name))
    return _card(key.statement, front, capitalised(key.meaning))


def _card(statement: Statement, front: str, back: str) -> DraftCard:
    return DraftCard(front, back, statement.quote, statement.passage)
