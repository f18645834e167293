"""Reads the options that a question offers, and the key where one is marked. None is guessed."""

import re
from collections.abc import Sequence
from itertools import takewhile
from string import ascii_lowercase

from resources.blocks.model import Block, Kind, Option, Runs, Style, text_of
from resources.blocks.runs import cut, is_all
from resources.text.lists import marker_of

MAX_OPTIONS = 8
_MIN_BULLETS = 3
_MARK = r"(?:\*(?!\d)|\+(?!\d)|\[[xX+✓]\]|[✓✔✅☑☒])"
_MARK_BEFORE = re.compile(rf"{_MARK} ?")
_MARK_AFTER = re.compile(
    r" ?(?:(?<![\d*])\*| \*|\[[xX+✓]\]|[✓✔✅]|\((?:poprawn|prawidłow|correct)\w*(?: \w+)?\))$"
)
_EMPTY_BOX = re.compile(r"(?:\[[ -]?\]|☐) ?")
_WORD_START = re.compile(r"(?<!\S)(?=\S{0,3}?\(?[a-hA-H][.)])")
_KEY_STYLES = (Style.BOLD, Style.UNDERLINED, Style.HIGHLIGHTED, Style.COLOURED)
_LETTERS = r"((?:[a-h]\b[.)]?(?:, ?| i | oraz | and )?)+)"
_KEY_LINE = re.compile(
    r"(?:(?:prawidłowa|poprawna|correct) )?(?:odp(?:owied\w+)?|klucz|answer|key)"
    rf"(?: (?:prawidłowa|poprawna|to|is))?[ .:=–-]+{_LETTERS}",
    re.I,
)


def options_at(blocks: Sequence[Block], start: int) -> tuple[list[Option], int]:
    """Returns the options "a", "b"... or the tick boxes that start there, and where they end."""
    options: list[Option] = []
    end = start
    while end < len(blocks) and len(options) <= MAX_OPTIONS:
        found = _options_in(blocks[end], len(options))
        if not found or (options and _form(found[0]) != _form(options[0])):
            break
        options += found
        end += 1
    return (options, end) if 2 <= len(options) <= MAX_OPTIONS else ([], start)


def bullets_at(blocks: Sequence[Block], start: int) -> tuple[list[Option], int]:
    """Returns the plain bullets that start there as options, and where they end."""
    level = blocks[start].level
    bullets = takewhile(
        lambda block: block.kind == Kind.ITEM and len(block.marker) < 2 and block.level == level,
        blocks[start : start + MAX_OPTIONS + 1],
    )
    options = [_option("", block.runs, is_key=False) for block in bullets]
    is_usual = _MIN_BULLETS <= len(options) <= MAX_OPTIONS
    return (options, start + len(options)) if is_usual else ([], start)


def stressed_keys(options: Sequence[Option]) -> set[int] | None:
    """Returns the options that stand out from the rest, or None if two styles disagree."""
    found = {
        frozenset(at for at, option in enumerate(options) if is_all(option.runs, style))
        for style in _KEY_STYLES
    }
    found = {each for each in found if 0 < len(each) < len(options)}
    return None if len(found) > 1 else {at for each in found for at in each}


def stated_keys(line: str, options: Sequence[Option]) -> set[int]:
    """Returns the options that a line such as "Odp.: B" names."""
    found = _KEY_LINE.match(line)
    if not found:
        return set()
    keys = {ascii_lowercase.index(each) for each in re.findall(r"\b[a-h]\b", found[1].lower())}
    # In "Odpowiedź A jest błędna" and "Odp.: a u dzieci..." the letter is no key.
    rest = line[found.end() :].strip()
    if max(keys) >= len(options):
        return set()
    is_repeated = rest.lower().startswith(text_of(options[min(keys)].runs).lower().rstrip("."))
    return keys if is_repeated or not rest[:1].isalnum() else set()


def _form(option: Option) -> tuple[bool, bool]:
    return bool(option.marker), option.marker.isupper()


def _options_in(block: Block, count: int) -> list[Option]:
    """Returns the options on one line, if the first of them comes next after `count` others."""
    if block.kind not in (Kind.ITEM, Kind.PARAGRAPH) or not block.runs:
        return []
    text, runs = block.text, block.runs
    if _is_letter(block.marker, count):
        return _split(Option(block.marker, runs), count)
    is_key = block.marker in ("✓", "✔", "+")
    if start := _option_start(text, 0, count):
        marker, is_marked, end = start
        return _split(Option(marker, cut(runs, end), is_key or is_marked), count)
    if text[:1] in "[☐☑☒" and (box := _EMPTY_BOX.match(text) or _MARK_BEFORE.match(text)):
        return [Option("", cut(runs, box.end()), box.re is _MARK_BEFORE)]
    return []


def _is_letter(marker: str, count: int) -> bool:
    return len(marker) > 1 and marker.strip("().").lower() == ascii_lowercase[count]


def _option_start(text: str, at: int, count: int) -> tuple[str, bool, int] | None:
    """Returns the marker that stands there, whether a key's mark is before it, and its end."""
    mark = _MARK_BEFORE.match(text, at) or _EMPTY_BOX.match(text, at)
    at = mark.end() if mark else at
    marker = marker_of(text[at : at + 8])
    if marker and _is_letter(marker.printed, count):
        return marker.printed, bool(mark and mark.re is _MARK_BEFORE), at + marker.end
    return None


def _split(first: Option, count: int) -> list[Option]:
    """Cuts a line at each further option that stands on it."""
    text = text_of(first.runs)
    options: list[Option] = []
    marker, is_key, start = first.marker, first.is_key, 0
    for word in _WORD_START.finditer(text, 1):
        found = _option_start(text, word.start(), count + len(options) + 1)
        # In "A. witamina B." the last letter opens nothing.
        is_alike = found and found[0][-1] == marker[-1] and found[0].isupper() == marker.isupper()
        has_room = word.start() > start and len(options) < MAX_OPTIONS
        if found and is_alike and has_room and found[2] < len(text):
            options.append(_option(marker, cut(first.runs, start, word.start() - 1), is_key))
            marker, is_key, start = found
    return [*options, _option(marker, cut(first.runs, start), is_key)]


def _option(marker: str, runs: Runs, is_key: bool) -> Option:
    text = text_of(runs)
    if mark := _MARK_BEFORE.match(text):
        return Option(marker, cut(runs, mark.end()), True)
    if (mark := _MARK_AFTER.search(text[-30:])) and len(mark[0]) < len(text):
        return Option(marker, cut(runs, 0, len(text) - len(mark[0])), True)
    return Option(marker, runs, is_key)
