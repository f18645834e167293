"""Turns down the readings that have a definition's shape but too seldom its worth."""

import re

from resources.blocks.model import Kind as BlockKind
from tools.source_only.facts.definitions import Definition, Kind
from tools.source_only.facts.statements import Layout
from tools.source_only.language import polish
from tools.source_only.language.sorts import CONCRETE
from tools.source_only.language.wording import GAP
from tools.source_only.vocabulary import Vocabulary

# A remark on a term, a likeness or a statistic is not its meaning.
_REMARK = re.compile(
    r"_ (?:\S+ ){1,3}(?:coś |niczym|tłumaczeni|przykład|predyktor|rzadk|powszechn"
    r"|popularn|częst[yaoe]|przeciwieństw|wszelk|świetn|kluczow\w+ (?:element|pojęci)"
    r"|przedmiot\w* (?:bada|zainter)|common|rare|an example|medical emergency)"
    r"|_ (?:is|are) (?:an? )?(?:\w+ )?(?:extension|continuation|component|feature)s? of"
    r"|_ to m\.in|czymś w rodzaju"
    r"|_ wiąż\w+ (?!się z \w+(?:em|ami) )|\bto to\b|, a \w+ – |\bco nazywamy _"
    r"|\b(?:1[5-9]|20)\d\d\b(?! ?(?:m[lg]|g|kcal|j|IU))|_ – (?:przykład\w*|examples?):"
)
# "X are a and can b" has no part that could stand on the back of a card.
_SECOND_PREDICATE = re.compile(r" and(?:,| can | may | is | are | has | have )")
_OF_THE_READER = re.compile(r"^(?:Często|Czasami|Czasem|Nieraz) .*(?:zwan|nazywan)\w+ _")
_MIN_CELL_CHARS = 3
_MIN_CLUES_OF_A_LINE = 3
_MIN_CLUES_OF_AN_ABSTRACT_TERM = 5


def is_sure(key: Definition, vocabulary: Vocabulary) -> bool:
    if not key.is_askable or _REMARK.search(key.gapped):
        return False
    if key.is_entry:
        return _is_sound_entry(key)
    if vocabulary.is_subject(key) and key.language == "en":
        return False
    # "Często popełniamy błąd zwany…" names a thing and says nothing of it.
    if key.language == "pl" and _OF_THE_READER.search(key.gapped):
        return False
    sort = vocabulary.sorts[key.terms]
    is_concrete = sort in CONCRETE
    if key.language == "en" or key.meaning or key.kind == Kind.NAMED:
        return True
    # Rival methods serve one purpose, and differ in how they work.
    if sort == "method" and key.kind == Kind.DESCRIBED:
        return False
    # What an organ does is a fact. What an idea "does" is mostly the author's comment on it.
    return is_concrete or (
        vocabulary.is_marked(key)
        and (key.is_introduced or (key.kind == Kind.DEFINED and _gives_a_class(key)))
        and len(key.clues) >= _MIN_CLUES_OF_AN_ABSTRACT_TERM
    )


def has_plain_meaning(key: Definition) -> bool:
    return bool(key.meaning) and not _SECOND_PREDICATE.search(key.meaning)


def _gives_a_class(key: Definition) -> bool:
    """As "jest chorobą, która…" does, and "jest konsekwencją…" does not."""
    return bool(
        re.search(rf"{GAP} (?:polega|oznacza|odnos|definiuje)", key.gapped)
        or re.search(rf"{GAP} (?:jest|są) (?:\w+,? ){{1,4}}(?:w )?(?:któr|\w+ąc)", key.gapped)
    )


def _is_sound_entry(key: Definition) -> bool:
    # In a book, "Zdrowotne: …" is half a name, and its noun is in the sentence before the list.
    is_half = key.language == "pl" and all(map(polish.is_adjective, key.name.split()))
    if is_half and key.statement.passage.page is not None:
        return False
    if key.statement.layout == Layout.CELL:
        return len(key.meaning.rpartition(": ")[2]) >= _MIN_CELL_CHARS
    # In a book, a line with a colon and no bullet is as often the title of a box.
    passage, start = key.statement.passage, key.statement.start
    is_line = all(each.kind == BlockKind.PARAGRAPH for each in passage.blocks_in(start, start + 1))
    if passage.page is not None and is_line and len(key.clues) < _MIN_CLUES_OF_A_LINE:
        return False
    # A second label is the next item, run in.
    return key.statement.passage.page is None or ": " not in key.meaning
