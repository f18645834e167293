"""A summary that is an outline: the source's most telling statements under their headings."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from resources.citations.citation import Citation, Status
from resources.citations.text import CitedText, escaped, marker
from resources.passages import Passage
from tools.source_only.facts.amounts import ANECDOTE, NUMBER, has_named_subject, names_its_subject
from tools.source_only.facts.definitions import Kind
from tools.source_only.facts.statements import Layout, Statement
from tools.source_only.language.wording import stands_alone
from tools.source_only.vocabulary import Vocabulary
from wolfmed.ops.checkpoints import with_checkpoints

_TYPICAL_WORDS = 17
_TYPICAL_HEADING_WORDS = 3
_FIRST_HEADING_LEVEL, _MAX_HEADING_LEVEL = 3, 6
_MIN_TERMS = 3
_MAX_SHORT_ITEM_WORDS = 6
_MAX_SHORT_LIST_WORDS = 25
# Added to a sentence's length in terms, so that a short one does not win on its average.
_SHORTNESS_PENALTY = 4
_HEADING_BONUS = 1.2
_RECAP_BONUS = 1.3
_CELL_WORTH = 0.6
_BONUS_BY_KIND = {Kind.DEFINED: 1.5, Kind.DESCRIBED: 1.4, Kind.NAMED: 1.2}
_RECAP = re.compile(r"summary|review|key points|podsumowanie|streszczenie|wnioski", re.I)


def outline_of(passages: Sequence[Passage], *, words: int) -> CitedText:
    """Returns an outline of at most `words` words, headings included, with a citation a point."""
    lines: list[str] = []
    citations: list[Citation] = []
    above: tuple[str, ...] = ()
    headings_above = 0
    for each in _key_statements(passages, words, is_titled := _has_several_files(passages)):
        headings, path = _path(each, is_titled)
        shared = _shared_depth(above, path)
        # Back from a subsection, a point would seem to be under it without its own heading again.
        if 0 < headings < headings_above:
            shared = min(shared, headings - 1)
        for depth in range(shared, len(path)):
            name, level = (
                escaped(path[depth]),
                min(depth + _FIRST_HEADING_LEVEL, _MAX_HEADING_LEVEL),
            )
            is_heading = depth < headings
            lines.append(
                f"\n{'#' * level} {name}\n" if is_heading else _item(name, depth - headings)
            )
        citations.append(
            Citation.at(each.passage, each.start, each.start + len(each.quote), Status.SUPPORTED)
        )
        lines.append(_item(escaped(_wording(each)) + marker(len(citations)), len(path) - headings))
        above, headings_above = path, headings
    return CitedText("\n".join(lines).replace("\n\n\n", "\n\n").strip(), tuple(citations))


def point_count(words: int) -> int:
    """Returns about how many points an outline of so many words holds."""
    return max(1, words // (_TYPICAL_WORDS + _TYPICAL_HEADING_WORDS))


def _item(text: str, depth: int) -> str:
    return f"{'  ' * depth}- {text}"


def _has_several_files(passages: Sequence[Passage]) -> bool:
    return len({passage.uri for passage in passages}) > 1


def _path(statement: Statement, is_titled: bool) -> tuple[int, tuple[str, ...]]:
    """Returns how many of the names above the statement are headings, and all those names."""
    passage = statement.passage
    title = (passage.title,) if is_titled and passage.subject[:1] != (passage.title,) else ()
    return len(title) + len(passage.subject), (*title, *statement.subject)


def _shared_depth(above: tuple[str, ...], path: tuple[str, ...]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(above, path, strict=False))))


def _wording(statement: Statement) -> str:
    is_whole = statement.layout != Layout.CELL and "\n" not in statement.quote
    return statement.quote if is_whole else statement.text


def _key_statements(passages: Sequence[Passage], words: int, is_titled: bool) -> list[Statement]:
    """Returns statements from every part of the text, in reading order."""
    vocabulary = Vocabulary(passages)
    everything = list({(each.subject, each.text): each for each in vocabulary.statements}.values())
    everything = list(_with_short_lists_joined(everything))
    safe = [each for each in everything if not _is_quantity_out_of_place(each)]
    statements = [each for each in safe if _is_telling(each)] or safe
    counts = Counter(term for statement in statements for term in statement.terms)
    weights = {term: math.log(1 + count) for term, count in counts.items()}
    bonuses = _bonuses(vocabulary)

    def worth(statement: Statement) -> float:
        weight = sum(weights[term] for term in statement.terms)
        recap = _RECAP_BONUS if _RECAP.search(statement.passage.heading) else 1
        bonus = recap * bonuses.get(
            statement, _CELL_WORTH if statement.layout == Layout.CELL else 1
        )
        return bonus * weight / (len(statement.terms) + _SHORTNESS_PENALTY)

    parts = _parts(statements, point_count(words))
    chosen: set[Statement] = set()
    left = words
    named: set[tuple[str, ...]] = set()

    def new_names(statement: Statement) -> list[tuple[str, ...]]:
        path = _path(statement, is_titled)[1]
        return [path[: at + 1] for at in range(len(path)) if path[: at + 1] not in named]

    def cost(statement: Statement) -> int:
        return _length(statement) + sum(len(path[-1].split()) for path in new_names(statement))

    while parts:
        unfinished = []
        for done, part in enumerate(with_checkpoints(parts)):
            # Leaves the later parts their share.
            room = min(left, max(_TYPICAL_WORDS, 3 * left // (2 * (len(parts) - done))))
            fitting = [each for each in part if each not in chosen and _length(each) <= room]
            fitting = [each for each in fitting if cost(each) <= left]
            # The last few words are not worth filling with whatever is short enough.
            if fitting and (2 * left >= words or room >= _TYPICAL_WORDS * 2 // 3):
                best = max(fitting, key=worth)
                chosen.add(best)
                left -= cost(best)
                named.update(new_names(best))
                unfinished.append(part)
                # What has been said once is worth less.
                weights.update({term: weights[term] / 2 for term in best.terms})
        parts = unfinished
    return [each for each in statements if each in chosen]


def _with_short_lists_joined(statements: list[Statement]) -> Iterator[Statement]:
    """Yields a list of short items as one statement, since a part would pass for the whole."""
    for _list, group in groupby(statements, lambda each: (each.passage, each.subject, each.layout)):
        first, *rest = items = list(group)
        lengths = list(map(_length, items))
        is_short = max(lengths) <= _MAX_SHORT_ITEM_WORDS and sum(lengths) <= _MAX_SHORT_LIST_WORDS
        quote = first.passage.text[first.start : items[-1].start + len(items[-1].quote)]
        if rest and is_short and first.layout == Layout.POINT and quote.count("\n") == len(rest):
            yield replace(first, quote=quote, text="; ".join(e.quote.rstrip(",;.") for e in items))
        else:
            yield from items


def _is_quantity_out_of_place(statement: Statement) -> bool:
    """Tells whether it has a number, and neither it nor its headings say what that is of."""
    return bool(NUMBER.search(statement.text)) and not (
        has_named_subject(statement) or names_its_subject(statement.text, statement.language)
    )


def _is_telling(statement: Statement) -> bool:
    return (
        len(statement.terms) >= _MIN_TERMS
        and stands_alone(statement.text, statement.language)
        and statement.text.split()[0] in _wording(statement).split()[0]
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
    return len(_wording(statement).split())
