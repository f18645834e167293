"""Finds the pages and chapters that a prompt names in words: "ze stron 3-5", "w rozdziale II"."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from resources.text.number_words import ORDINAL_WORD, PLACE_WORD, value_of_place
from resources.text.units import read_unit
from wolfmed.text import fold

# The patterns are for folded text.
_MAY_HOLD_A_LIMIT = re.compile(r"\b(?:str|slajd|ro[zs]dz|page|slide|ch(?:ap|\b)|s\b|p[pg]?\b)")
_LEAD = (
    r"(?:(?:tylko|only)\s+)?"
    r"(?:(?:ze?|na|od|we?|dla|(?:po)?miedzy|from|on|in|of|for|between)\s+)?(?:the\s+)?"
)
_PAGES = r"stron(?:a|y|ie|e|ach|ami)?|str|slajd(?:y|u|ow|zie|ach)?|pages?|slides?|p[pg]"
_CHAPTERS = r"ro[zs]dzial(?:y|u|e|ow|ach|em)?|rozdz|chapters?|chap|ch(?=\.)"
# In "strony 3-5, 10 pytań" the last number is a count.
_NO_COUNT = r"(?!\s+(?:[a-z]+(?:ch|e|y)\s+)?(?:pyta|fisz|kart|slow|question|(?:flash)?card|word))"
_TO = r"\s*(?:[-‐‑–—−]|\.\.|\b(?:do|to|through)\b)\s*"
_AND = r"\s*(?:,|\b(?:i|oraz|and)\b)\s*"


def _named_first(noun: str, number: str) -> re.Pattern[str]:
    span = rf"{number}(?:{_TO}(?:(?:{noun})\.?\s*)?{number}{_NO_COUNT})?"
    return re.compile(
        rf"(?<![\w/]){_LEAD}(?P<noun>{noun})(?![a-z])[.:]?\s*(?:(?:od|from|nr\.?|numer)\s*)?"
        rf"(?P<numbers>{span}(?:{_AND}{span}{_NO_COUNT}){{0,20}})"
    )


def _named_last(noun: str, number: str, start: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?<![\w/]){start}(?P<numbers>{number}(?:(?:{_TO}|{_AND}){number})?)\.?\s+"
        rf"(?P<noun>{noun})\b"
    )


_PAGE = rf"(?:[0-9]{{1,5}}(?!\w|\.[0-9])|{PLACE_WORD})"
_CHAPTER = rf"(?:[0-9]{{1,3}}(?:\.[0-9]{{1,3}}){{0,3}}(?!\w)|{PLACE_WORD}|\b[ivx]{{1,6}}\b)"
_PLACE = rf"(?:[0-9]{{1,4}}(?:st|nd|rd|th|-?go)?\b|{ORDINAL_WORD}|\b[ivx]{{1,6}}\b)"
_NUMBER = re.compile(rf"[0-9]+(?:\.[0-9]+)*|{PLACE_WORD}|\b[ivx]{{1,6}}\b|(?P<to>{_TO})")
_COUNTED_PAGES = r"(?P<numbers>[0-9]{1,4})\s+(?P<noun>stron(?:y|ach)?|slajd(?:y|ow|ach))\b"
Kind = Literal["pages", "chapter"]
_PATTERNS: tuple[tuple[Kind, re.Pattern[str]], ...] = (
    ("pages", re.compile(rf"\b{_LEAD}(?P<first>pierwsz(?:e|ych))\s+{_COUNTED_PAGES}")),
    ("pages", _named_first(rf"{_PAGES}|[sp](?=\.| ?[0-9]+[-–][0-9])", _PAGE)),
    ("chapter", _named_first(_CHAPTERS, _CHAPTER)),
    ("pages", _named_last("stron(?:ie|y)|slajd(?:zie|u)|page|slide", _PLACE, _LEAD)),
    ("chapter", _named_last("ro[zs]dzial(?:u|e)?|rozdz|chapter", _PLACE, _LEAD)),
)
# "Strona" is also a side of the body or of an argument, and "s." a second.
_SIDE = re.compile(
    r"\b(?:(?:lew|praw|jedn|drug|kazd|przeciw(?:n|legl)|sam|chor|zdrow|boczn|tyln|przedni"
    r"|[wz]ewnetrzn|grzbietow|brzuszn|porazon|operowan)(?:i?ej|a|e|ych|ich)"
    r"|obu|obie|obydwu|dwoch|po)\s+$"
)
_AMOUNT = re.compile(r"[0-9] ?$")
_MAX_CHARS_BEFORE = 24


class Limit(NamedTuple):
    kind: Kind
    # As `pages=` or `chapter=` takes it: "3-5,8".
    value: str
    start: int
    end: int


def limits_in_words(text: str) -> Iterator[Limit]:
    """Yields the limits that the text names. None overlaps another."""
    folded = fold(text)
    if not _MAY_HOLD_A_LIMIT.search(folded):
        return
    if len(folded) != len(text):
        folded = "".join(fold(letter)[:1] or " " for letter in text)
    for kind, pattern in _PATTERNS:
        for found in pattern.finditer(folded):
            numbers, end = _numbers(found, text), found.end()
            is_first = "first" in pattern.groupindex
            numbers = f"1-{numbers}" if is_first else numbers
            if numbers and (is_first or kind == "chapter" or _means_pages(found, numbers, text)):
                yield Limit(kind, numbers, found.start(), end)
                folded = folded[: found.start()] + "\0" * (end - found.start()) + folded[end:]


def _numbers(found: re.Match[str], text: str) -> str:
    """Returns the match's numbers in digits, commas and dashes."""
    value = ""
    joint = usual_joint = "-" if re.search("miedzy|between", found[0]) else ","
    for part in _NUMBER.finditer(found.string, *found.span("numbers")):
        if part["to"]:
            joint = "-"
        # In lower case, "i" is Polish for "and".
        elif text[slice(*part.span())] != "i":
            value += joint + str(value_of_place(part[0]) or part[0])
            joint = usual_joint
    return value[1:]


def _means_pages(found: re.Match[str], numbers: str, text: str) -> bool:
    noun, noun_at = found["noun"], found.start("noun")
    before = found.string[max(0, noun_at - _MAX_CHARS_BEFORE) : noun_at]
    if noun_at > found.start("numbers"):
        # "Z 2 strony" is "on the other hand", and "na 3 strony" and "1 page" are lengths.
        lead = found.string[found.start() : found.start("numbers")].split()[-1:]
        if noun == "strony":
            return lead in (["z"], ["ze"]) and numbers not in ("1", "2")
        if noun in ("page", "slide"):
            return not found["numbers"][-1].isdigit()
        return bool(lead) and (noun != "stronie" or lead == ["na"])
    if noun == "s" and _AMOUNT.search(before):
        return False
    if noun.startswith("stron") and _SIDE.search(before):
        return False
    if noun.startswith("stron") and not found["numbers"][0].isdigit() and numbers in ("1", "2"):
        return False
    # "Strony 2 cm". A unit of one letter is more often a word, such as "u" or "m.".
    unit, end = read_unit(text, found.end())
    typed = text[found.end() : end].strip(" .")
    return not unit or (len(typed) == 1 and typed.isalpha())
