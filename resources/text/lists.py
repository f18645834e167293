"""Reads the nesting of Markdown lists. A dose means nothing without the item that it is under."""

import re

# A file's numbered item has both marks: "- 2.1. Paracetamol".
_NUMBER = r"(?:(?:\d{1,3}\.){0,3}\d{1,3}[.)]|[a-zA-Z]\))[ \t]+"
MARKER = rf"(?:[-*+•–][ \t]+(?:{_NUMBER}|[a-z]\.[ \t]+)?|(?!\d+\.\d){_NUMBER})"
ITEM = re.compile(rf"[ \t]*{MARKER}")
# Between the names of a heading and of the items below it.
PATH_SEPARATOR = " › "

_LOOK_BACK_CHARS = 20_000
_MAX_NAME_CHARS = 100


def depth_of(line: str) -> int:
    """Only to compare lines by. One stray space nests nothing."""
    return len(line[: len(line) - len(line.lstrip(" \t"))].expandtabs(4)) // 2


def parents_at(text: str, position: int) -> list[str]:
    """The words of the items that the line at `position` is nested in, outermost first."""
    start = text.rfind("\n", 0, position) + 1
    depth = depth_of(text[start : position + 1])
    parents: list[str] = []
    if not depth:
        return parents
    for line in reversed(text[max(0, start - _LOOK_BACK_CHARS) : start].split("\n")):
        if line.strip() and depth_of(line) < depth:
            if item := ITEM.match(line):
                parents.insert(0, line[item.end() :].strip())
                depth = depth_of(line)
            if not depth_of(line):
                break
    return parents


def name_of(item: str) -> str:
    """An item's words as a label for what is nested in it."""
    name = " ".join(item.replace("**", "").split()).rstrip(":.")
    if len(name) <= _MAX_NAME_CHARS:
        return name
    # Between words, and never within a quantity.
    words = name[: _MAX_NAME_CHARS + 1].rpartition(" ")[0]
    return re.sub(r"(?: \S*\d\S*)+$", "", words or name[:_MAX_NAME_CHARS]) + "…"
