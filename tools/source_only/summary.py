"""A summary made of the source's own most telling sentences."""

import math
from collections import Counter
from collections.abc import Sequence

from resources.citations.citation import Citation
from resources.passages import Passage
from tools.source_only.definitions import Kind, definitions_in
from tools.source_only.grammar import content_terms
from tools.source_only.statements import Statement, stands_alone, statements_of

_TYPICAL_WORDS = 17
_FEWEST_TERMS = 4
_DEFINITION_BONUS = 1.4
_HEADING_BONUS = 1.2


def key_sentences(passages: Sequence[Passage], *, words: int) -> list[Citation]:
    """At most `words` words, from every part of the text, in reading order."""
    statements = list({s.text: s for s in statements_of(passages)}.values())
    statements = [s for s in statements if stands_alone(s.text, s.language)] or statements
    terms = {s: content_terms(s.text, s.language) for s in statements}
    counts = Counter(each for own in terms.values() for each in own)
    weights = {each: math.log(1 + count) for each, count in counts.items()}
    defining = {d.statement for d in definitions_in(statements) if d.kind == Kind.DEFINED}

    def worth(statement: Statement) -> float:
        own = terms[statement]
        score = sum(weights[each] for each in own) / (len(own) + _FEWEST_TERMS)
        on_heading = own & content_terms(statement.passage.heading, statement.language)
        score *= _HEADING_BONUS if on_heading else 1
        return score * (_DEFINITION_BONUS if statement in defining else 1)

    parts = _parts(statements, max(1, words // _TYPICAL_WORDS))
    chosen: set[Statement] = set()
    left = words
    while parts:
        unfinished = []
        for done, part in enumerate(parts):
            # Leaves the later parts their share.
            room = min(left, max(_TYPICAL_WORDS, 3 * left // (2 * (len(parts) - done))))
            if fitting := [s for s in part if s not in chosen and _length(s) <= room]:
                best = max(fitting, key=worth)
                chosen.add(best)
                left -= _length(best)
                unfinished.append(part)
                # What has been said once is worth less.
                weights.update({each: weights[each] / 2 for each in terms[best]})
        parts = unfinished
    return [Citation.of(s.passage, s.quote) for s in statements if s in chosen]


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
