"""Classes narrower than a sort: a vein and an artery are both vessels, but only one is a vein."""

import re

from tools.source_only.facts.definitions import Definition
from tools.source_only.facts.statements import Layout
from tools.source_only.language.grammar import head_of
from tools.source_only.language.sorts import genus_words

_NOUNS = {
    "artery": r"arter(?:y|ies)|aorta|tętnic[aąey]|tętnicami",
    "vein": r"veins?|cava|żył[aąy]|żyłami",
    "chamber": r"chambers?|ventricles?|atri(?:um|a)|komor[aąy]|przedsion(?:ek|kiem|ki)",
    "partition": r"partitions?|sept(?:um|a)|przegrod[aąy]",
    "muscle": r"muscles?|mię(?:sień|śniem|śnie)",
    "bone": r"bones?|koś(?:ć|cią)",
    "nerve": r"nerves?|nerw(?:em|y)?",
    "groove": r"grooves?|sulc(?:us|i)|bruzd[aąy]",
    "pathway": r"nodes?|bundles?|węz(?:eł|łem)|pęcz(?:ek|kiem)",
}
_FAMILIES = {family: re.compile(nouns) for family, nouns in _NOUNS.items()}
# A node is not what "a bundle of fibres" describes, so this one only draws terms together.
_LOOSE = "pathway"
_END_OF_A_CLASS = re.compile(r"(?:^| )(?:of|in|on|that|which|between|from|for|with|to the)\b.*")


def family_of(definition: Definition) -> str:
    """Empty when neither its name nor its definition shows one."""
    return _of_noun(head_of(definition.name, definition.language)) or stated_family(definition)


def stated_family(definition: Definition) -> str:
    """The one that the stem names: "_____ is a large vein…"."""
    if definition.statement.layout == Layout.CELL:
        return ""
    words = _END_OF_A_CLASS.sub("", " ".join(genus_words(definition, most=7))).split()
    family = next(filter(None, map(_of_noun, words)), "")
    return "" if family == _LOOSE else family


def _of_noun(noun: str) -> str:
    return next((family for family, nouns in _FAMILIES.items() if nouns.fullmatch(noun)), "")
