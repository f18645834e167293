"""A summary made of the source's own most telling sentences."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from resources.citations.citation import Citation
from resources.passages import Passage
from tools.source_only.facts.amounts import ANECDOTE, NUMBER, names_its_subject
from tools.source_only.facts.definitions import Kind
from tools.source_only.facts.statements import Layout, Statement
from tools.source_only.language.wording import stands_alone, tidied
from tools.source_only.vocabulary import Vocabulary

_TYPICAL_WORDS = 17
_MIN_TERMS = 3
# Added to a sentence's length in terms, so that a short one does not win on its average.
_SHORTNESS_PENALTY = 4
_HEADING_BONUS = 1.2
_RECAP_BONUS = 1.3
_BONUS_BY_KIND = {Kind.DEFINED: 1.5, Kind.DESCRIBED: 1.4, Kind.NAMED: 1.2}
_DOSE = re.compile(r"(?:\w+ )?(?:dawk|dos[ae])", re.I)
_RECAP = re.compile(r"summary|review|key points|podsumowanie|streszczenie|wnioski", re.I)


def key_sentences(passages: Sequence[Passage], *, words: int) -> list[Citation]:
    """At most `words` words, from every part of the text, in reading order."""
    vocabulary = Vocabulary(passages)
    everything = list({each.quote: each for each in vocabulary.statements}.values())
    safe = [each for each in everything if not _is_quantity_out_of_place(each)]
    statements = [each for each in safe if _is_telling(each)] or safe
    counts = Counter(term for statement in statements for term in statement.terms)
    weights = {term: math.log(1 + count) for term, count in counts.items()}
    bonuses = _bonuses(vocabulary)

    def worth(statement: Statement) -> float:
        weight = sum(weights[term] for term in statement.terms)
        recap = _RECAP_BONUS if _RECAP.search(statement.passage.heading) else 1
        bonus = recap * bonuses.get(statement, 1)
        return bonus * weight / (len(statement.terms) + _SHORTNESS_PENALTY)

    parts = _parts(statements, max(1, words // _TYPICAL_WORDS))
    chosen: set[Statement] = set()
    left = words
    while parts:
        unfinished = []
        for done, part in enumerate(parts):
            # Leaves the later parts their share.
            room = min(left, max(_TYPICAL_WORDS, 3 * left // (2 * (len(parts) - done))))
            fitting = [each for each in part if each not in chosen and _length(each) <= room]
            # The last few words are not worth filling with whatever is short enough.
            if fitting and (2 * left >= words or room >= _TYPICAL_WORDS * 2 // 3):
                best = max(fitting, key=worth)
                chosen.add(best)
                left -= _length(best)
                unfinished.append(part)
                # What has been said once is worth less.
                weights.update({term: weights[term] / 2 for term in best.terms})
        parts = unfinished
    return [Citation.of(each.passage, each.quote) for each in statements if each in chosen]


def _is_quantity_out_of_place(statement: Statement) -> bool:
    """A summary shows no heading or lead-in, and a bare dose would pass for its neighbour's."""
    if not NUMBER.search(statement.text):
        return False
    is_under_lead_in = statement.is_nested or (
        bool(statement.labels) and statement.labels[-1] not in statement.passage.heading
    )
    if is_under_lead_in or (statement.layout == Layout.POINT and _DOSE.match(statement.text)):
        return True
    return not names_its_subject(statement.text, statement.language)


def _is_telling(statement: Statement) -> bool:
    return (
        len(statement.terms) >= _MIN_TERMS
        and statement.layout != Layout.CELL
        and stands_alone(statement.text, statement.language)
        and tidied(statement.quote).split()[0] in statement.quote.split()[0]
        and not ANECDOTE.search(statement.text)
    )


def _bonuses(vocabulary: Vocabulary) -> dict[Statement, float]:
    """For saying what a term is or does, the more so the more the text uses the term."""
    bonuses = {}
    for each in reversed(vocabulary.definitions):
        if each.is_askable:
            use = 1 + math.log(1 + len(vocabulary.mentions(each.terms))) / 10
            is_heading = each.name.lower() in each.statement.passage.heading.lower()
            heading = _HEADING_BONUS if is_heading else 1
            bonuses[each.statement] = _BONUS_BY_KIND[each.kind] * use * heading
    return bonuses


def _parts(statements: list[Statement], count: int) -> list[list[Statement]]:
    """Equal runs of each file, which gets at least one."""
    files: dict[str, list[Statement]] = {}
    for statement in statements:
        files.setdefault(statement.passage.uri, []).append(statement)
    roots = sum(len(file) ** 0.5 for file in files.values())
    parts = []
    for file in files.values():
        size = math.ceil(len(file) / max(1, round(count * len(file) ** 0.5 / roots)))
        parts += [file[start : start + size] for start in range(0, len(file), size)]
    return parts


def _length(statement: Statement) -> int:
    return len(statement.quote.split())
