"""Works out the numbers of Word's automatic lists, which the file does not store."""

import re
from collections import defaultdict
from typing import Any

from docx.oxml.ns import nsmap, qn

_ROMAN = [(100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv")]


def value_at(element: Any, path: str) -> str | None:
    """A setting's value: None when it is absent, and empty when it is present without one."""
    found = element.find(path, nsmap)
    return None if found is None else str(found.get(qn("w:val"), ""))


class Numbering:
    def __init__(self, part: Any) -> None:
        self._lists = _by_id(part, "w:num", "w:numId")
        self._definitions = _by_id(part, "w:abstractNum", "w:abstractNumId")
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str, int]] = set()

    def level(self, list_id: str | None, level: str | None) -> Any:
        """The settings of one level of a list, or None."""
        if list_id not in self._lists:
            return None
        definition = self._definitions.get(value_at(self._lists[list_id], "w:abstractNumId") or "")
        return _by_id(definition, "w:lvl", "w:ilvl").get(level or "0")

    def next_marker(self, list_id: str | None, level: str | None) -> str | None:
        """The next item's number, such as "2.a)": empty for a bullet, and None outside a list."""
        if list_id is None or list_id not in self._lists:
            return None
        depth = int(level or 0)
        definition_id = value_at(self._lists[list_id], "w:abstractNumId") or ""
        levels = _by_id(self._definitions.get(definition_id), "w:lvl", "w:ilvl")
        own = levels.get(str(depth))
        if own is None or value_at(own, "w:numFmt") in ("bullet", "none"):
            return ""

        # Lists with one definition count on from each other, unless told to start again.
        counts = self._counts[definition_id]
        start = int(value_at(own, "w:start") or 1)
        counts[depth] = counts.get(depth, start - 1) + 1
        if (list_id, depth) not in self._begun:
            self._begun.add((list_id, depth))
            path = f"w:lvlOverride[@w:ilvl='{depth}']/w:startOverride"
            counts[depth] = int(value_at(self._lists[list_id], path) or counts[depth])
        for deeper in [other for other in counts if other > depth]:
            del counts[deeper]

        def spell(placeholder: re.Match[str]) -> str:
            index = int(placeholder[1]) - 1
            return _spell(counts.get(index, 1), value_at(levels.get(str(index), own), "w:numFmt"))

        return re.sub(r"%(\d)", spell, value_at(own, "w:lvlText") or "")


def _by_id(parent: Any, tag: str, attribute: str) -> dict[str, Any]:
    children = [] if parent is None else parent.findall(qn(tag))
    return {child.get(qn(attribute)): child for child in children}


def _spell(number: int, style: str | None) -> str:
    if style in ("lowerLetter", "upperLetter"):
        text = chr(ord("a") + (number - 1) % 26)
    elif style in ("lowerRoman", "upperRoman"):
        text = ""
        for value, letters in [*_ROMAN, (1, "i")]:
            times, number = divmod(number, value)
            text += letters * times
    else:
        return str(number)
    return text.upper() if style.startswith("upper") else text
