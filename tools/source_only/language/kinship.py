"""Signs that one term is another's second name, group or phase."""

import re

from tools.source_only.facts.definitions import Definition
from tools.source_only.facts.statements import Statement
from tools.source_only.language.grammar import content_terms

_ROOT_LETTERS = 8


def may_be_wider(key: Definition, other: Definition) -> bool:
    """As "substancje psychoaktywne" are for "… to substancje, które…", or an unexplained
    "pericardial membrane" is for a layer of the pericardium."""
    genus = content_terms(key.meaning.partition(" ")[0], key.language)
    if other.is_plural and not key.is_entry and other.head in genus:
        return True
    root = key.head[:_ROOT_LETTERS]
    is_long = len(root) == _ROOT_LETTERS
    return is_long and not other.gapped and any(each.startswith(root) for each in other.terms)


def is_among(member: Definition, group: Definition) -> bool:
    """The arteries taught under "Renal arteries" are renal arteries."""
    heading = content_terms(member.statement.passage.heading, member.language)
    is_group = group.is_plural and len(heading) > 1 and group.head in heading
    return is_group and heading <= group.terms and not heading <= member.terms


def abbreviates(short: Definition, full: Definition) -> bool:
    letters = re.match(r"[A-Z]{2,4}(?= )", short.name)
    return bool(letters and re.match(".*".join(letters[0]), full.name, re.I))


def is_a_phase(part: Definition, whole: Definition) -> bool:
    """What follows or precedes a process also follows or precedes one of its phases."""
    named = rf"\b(?:phase of|stage of|faz\w+|etap\w*) (?:the )?{re.escape(whole.name[:-1])}"
    return bool(re.search(named, part.gapped, re.I))


def is_given_as_alias(one: Definition, other: Definition, statements: set[Statement]) -> bool:
    if not statements:
        return False
    pattern = re.compile(
        rf"{re.escape(one.name[:-1])}\w*(?: \((?:in\. |inaczej:? )?|, (?:or|czyli|inaczej) "
        rf"|,? (?:is )?also (?:called|known as) )(?:the |an? )?{re.escape(other.name[:-1])}",
        re.I,
    )
    return any(pattern.search(statement.text) for statement in statements)
