"""Tells when a table cell describes more rows than its own."""

import re
from collections.abc import Sequence

from tools.source_only.facts.definitions import Definition
from tools.source_only.facts.statements import Layout
from tools.source_only.language.grammar import Terms, content_terms

_BETWEEN_ITEMS = re.compile(r"[,;] | (?:i|oraz|and) ")


def lists_several(cell: Definition) -> bool:
    return cell.statement.layout == Layout.CELL and len(_topics(cell)) > 1


def rivals_of(key: Definition, table: Sequence[Definition]) -> set[Terms]:
    """The rows that share an item of the key's list, in any column."""
    topics = _topics(key) if lists_several(key) else set()
    return {row.terms for row in table if topics & _topics(row)}


def fits_other_rows(key: Definition, table: Sequence[Definition]) -> bool:
    """One row holds all of it, or several hold most of its list between them."""
    others = [row for row in table if row.terms != key.terms]
    if any(key.clues <= row.clues for row in others):
        return True
    topics = _topics(key)
    shared = topics & {topic for row in others for topic in _topics(row)}
    return lists_several(key) and 2 * len(shared) > len(topics)


def _topics(cell: Definition) -> set[Terms]:
    """The last word of each item: "spadek ciśnienia" and "obniża ciśnienie" are one."""
    topics = set()
    for item in _BETWEEN_ITEMS.split(cell.meaning.rpartition(": ")[2]):
        words = (content_terms(word, cell.language) for word in reversed(item.split()))
        topics.add(next(filter(None, words), frozenset()))
    return topics - {frozenset()}
