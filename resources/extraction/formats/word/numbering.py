"""Works out the numbers of Word's automatic lists, which the file does not store."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from resources.extraction.characters.symbols import as_drawn
from resources.extraction.formats.common.numerals import spell
from resources.extraction.formats.common.paragraphs import bullet_of
from resources.extraction.formats.office.package import first_value, number, value_at
from resources.extraction.repair import one_line

_NUMERALS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


class Numbering:
    def __init__(self, part: Element) -> None:
        definitions = {each.get("abstractNumId"): each for each in part.iterfind("abstractNum")}
        styled = {value_at(each, "styleLink"): each for each in definitions.values()}
        self._lists: dict[str | None, tuple[Element, Element]] = {}
        for own in part.iterfind("num"):
            if (definition := definitions.get(value_at(own, "abstractNumId"))) is not None:
                definition = styled.get(value_at(definition, "numStyleLink") or "", definition)
                self._lists[own.get("numId")] = (own, definition)
        self._counts: dict[Element, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str | None, int]] = set()

    def level(self, list_id: str | None, depth: int) -> Element | None:
        """Returns the settings of one level of a list."""
        if list_id not in self._lists:
            return None
        own, definition = self._lists[list_id]
        changed = own.find(f"lvlOverride[@ilvl='{depth}']/lvl")
        return definition.find(f"lvl[@ilvl='{depth}']") if changed is None else changed

    def depth_of_style(self, list_id: str | None, style_id: str | None) -> int:
        """Returns the level that a list ties to a paragraph style."""
        levels = self._lists[list_id][1].iterfind("lvl") if list_id in self._lists else ()
        tied = (each for each in levels if style_id and value_at(each, "pStyle") == style_id)
        return next((number(each.get("ilvl")) for each in tied), 0)

    def next_marker(self, list_id: str | None, depth: int) -> str | None:
        """Returns the next item's bullet or number, such as "2.a)", and None outside a list."""
        level = self.level(list_id, depth)
        if level is None:
            return None
        own, definition = self._lists[list_id]
        # Lists with one definition count on from each other, unless told to start again.
        counts = self._counts[definition]
        for outer in range(depth):
            counts.setdefault(outer, self._start(list_id, outer))
        counts[depth] = counts.get(depth, self._start(list_id, depth) - 1) + 1
        if (list_id, depth) not in self._begun:
            self._begun.add((list_id, depth))
            restart = value_at(own, f"lvlOverride[@ilvl='{depth}']/startOverride")
            counts[depth] = number(restart, counts[depth])
        for deeper in [other for other in counts if other > depth]:
            if value_at(self.level(list_id, deeper), "lvlRestart") != "0":
                del counts[deeper]

        def spelled(placeholder: re.Match[str]) -> str:
            index = int(placeholder[1]) - 1
            style = value_at(self.level(list_id, index), "numFmt") or ""
            numeral = _NUMERALS.get(style, "1") if level.find("isLgl") is None else "1"
            return "" if style == "none" else spell(counts.get(index, 1), numeral)

        pattern = value_at(level, "lvlText") or ""
        font = first_value([level], "rPr/rFonts", "ascii") or ""
        if value_at(level, "numFmt") == "bullet":
            return bullet_of(as_drawn(pattern, font))
        return (
            one_line(as_drawn(re.sub(r"%(\d)", spelled, pattern), font, only_private=True)) or None
        )

    def _start(self, list_id: str | None, depth: int) -> int:
        return number(value_at(self.level(list_id, depth), "start"), 1)
