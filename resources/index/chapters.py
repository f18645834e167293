"""Finds the chapter that a student names, by its number or its words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from resources.index.outline import Chapter
from resources.text.words import stems_of, words_of
from wolfmed.errors import UserError
from wolfmed.text import fold

_NUMBERED = re.compile(
    r"(?:(?:rozdzial|rozdz|chapter|ch|czesc|part|dzial|section|temat|wyklad|lecture)\b\.? *)?"
    r"(?:([0-9]{1,4}(?:\.[0-9]{1,4})*|[ivx]{1,6}(?=[.:)]|$| [-–]))\b)?"
)
_NUMBER = r"[0-9]{1,3}(?:\.[0-9]{1,3})*|[ivx]{1,6}"
_NUMBERS = re.compile(rf"({_NUMBER})(?:-({_NUMBER}))?")
_ROMAN = {"i": 1, "v": 5, "x": 10}
_MAX_TITLES_LISTED = 6


@dataclass(frozen=True)
class Section:
    uri: str
    title: str
    level: int
    positions: range


def sections_of(uri: str, chapters: Sequence[Chapter], passage_count: int) -> list[Section]:
    """Turns the outline into sections, each running up to the next entry of its level or above."""
    sections = []
    ends: dict[int, int] = {}
    for chapter in reversed(chapters):
        end = min(
            (position for level, position in ends.items() if level <= chapter.level),
            default=passage_count,
        )
        ends[chapter.level] = chapter.position
        # Two entries may share a passage.
        positions = range(chapter.position, min(max(end, chapter.position + 1), passage_count))
        sections.append(Section(uri, chapter.title, chapter.level, positions))
    return sections[::-1]


def chapter_names(chapters: str) -> list[str]:
    """Returns each number of a list such as "2-4,7". Anything else is one chapter's name."""
    names = []
    for part in chapters.lower().split(","):
        if not (found := _NUMBERS.fullmatch(part.strip())):
            return [chapters]
        first, last = _arabic(found[1]), _arabic(found[2] or found[1])
        stem, dot, start = first.rpartition(".")
        end = last.removeprefix(stem + dot)
        if not end.isdecimal() or int(end) < int(start):
            return [chapters]
        names += [f"{stem}{dot}{number}" for number in range(int(start), int(end) + 1)]
    return list(dict.fromkeys(names))


def find_sections(name: str, sections: Sequence[Section]) -> list[Section]:
    """Returns the section of that name in each document that has one."""
    if not sections:
        raise UserError(_("There are no chapters here. Limit the request by pages instead."))
    matches = _matching_sections(name, sections)
    if not matches:
        raise UserError(
            _("There is no chapter “%(name)s”. Some that exist: %(chapters)s.")
            % {"name": name[:80], "chapters": _listed_titles(_main_sections(sections))}
        )
    # A chapter and its own subsection are not rivals.
    outermost: list[Section] = []
    for match in matches:
        if not (outermost and _contains(outermost[-1], match)):
            outermost.append(match)
    if len({match.uri for match in outermost}) < len(outermost):
        raise UserError(
            _("Several chapters match “%(name)s”: %(chapters)s. Name one, or give its pages.")
            % {"name": name[:80], "chapters": _listed_titles(outermost)}
        )
    return outermost


def _matching_sections(name: str, sections: Sequence[Section]) -> list[Section]:
    number, words = _number_and_words(name)
    parsed = [(section, *_number_and_words(section.title)) for section in sections]
    if number and not words and not any(its_number for _, its_number, _ in parsed):
        return _sections_by_place(number, sections)
    titles = [
        (section, its_words)
        for section, its_number, its_words in parsed
        if number in ("", its_number)
    ]
    if not words:
        return [section for section, _ in titles] if number else []
    stems = set(stems_of(words, "pl"))
    return [section for section, its_words in titles if its_words == words] or [
        section for section, its_words in titles if stems <= set(stems_of(its_words, "pl"))
    ]


def _sections_by_place(number: str, sections: Sequence[Section]) -> list[Section]:
    """Finds each document's main heading by its place, for outlines with no numbers."""
    found = []
    for uri in dict.fromkeys(section.uri for section in sections):
        main = _main_sections([section for section in sections if section.uri == uri])
        if number.isdecimal() and 1 <= int(number) <= len(main):
            found.append(main[int(number) - 1])
    return found


def _number_and_words(title: str) -> tuple[str, list[str]]:
    folded = fold(title).strip()
    match = _NUMBERED.match(folded)
    if not match or not match[1]:
        return "", words_of(folded)
    return _arabic(match[1]), words_of(folded[match.end() :])


def _arabic(number: str) -> str:
    if number[0].isdecimal():
        return ".".join(str(int(part)) for part in number.split("."))
    values = [_ROMAN[letter] for letter in number]
    pairs = zip(values, [*values[1:], 0], strict=True)
    return str(sum(-value if value < following else value for value, following in pairs))


def _contains(outer: Section, inner: Section) -> bool:
    is_below = outer.uri == inner.uri and outer.level < inner.level
    return is_below and inner.positions.start in outer.positions


def _main_sections(sections: Sequence[Section]) -> list[Section]:
    """Returns the sections of the highest level that has several: a lone heading is the title."""
    for level in sorted({section.level for section in sections}):
        if len(peers := [section for section in sections if section.level == level]) > 1:
            return peers
    return list(sections)


def _listed_titles(sections: Sequence[Section]) -> str:
    return "; ".join(section.title[:80] for section in sections[:_MAX_TITLES_LISTED])
