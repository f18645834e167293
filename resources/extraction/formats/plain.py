"""Reads Markdown and text files."""

import re
from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import from_bytes

from resources.extraction.characters.scripts import lowered, raised
from resources.extraction.faults import Cause, Fault
from resources.extraction.hyphens import join_lines, settle_hyphens
from resources.extraction.markup import Marker, Nesting, heading, join_blocks, table_row
from resources.extraction.repair import BULLETS, clean, one_line

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1250"]
_BULLET = re.compile(rf"(?:[-*+–] |[{BULLETS}] ?)(?=\S)")
_NUMBERED = re.compile(r"(?:\d{1,3}|[a-z])[.)] |(?:\d{1,2}\.){2,4} ")
# What Word's second-level bullet becomes when it is pasted as text.
_PASTED_BULLET = re.compile(r"^(\s*)o\t")
_HEADING = re.compile(r"(#{1,6}) (.+?)(?: #+)?")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_RULE = re.compile(r"[-=*_ ]{3,}|\|?(?: ?:?-+:? ?\|)+(?: ?:?-+:?)?")
_SHIFT = re.compile(r"<(sup|sub)>([^<]+)</\1>")
# Copied from a terminal. With only its escape dropped, "[32m" would read as 32 metres.
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_FRONT_MATTER = re.compile(r"\A\s*---\n\w+:.*?\n---\n", re.DOTALL)
# A shorter line in a text file was ended on purpose, not wrapped.
_WRAPPED_LENGTH = 55


def read_markdown(path: str) -> Iterator[str]:
    text = _FRONT_MATTER.sub("", _text_of(path))
    yield from settle_hyphens([join_blocks(_blocks(text, is_markdown=True))])


def read_text(path: str) -> Iterator[str]:
    yield from settle_hyphens([join_blocks(_blocks(_text_of(path), is_markdown=False))])


def decode(data: bytes) -> str | None:
    """None if it is not text."""
    match = from_bytes(data, cp_isolation=_ENCODINGS).best()
    return None if match is None else str(match)


def _text_of(path: str) -> str:
    text = decode(Path(path).read_bytes())
    if text is None:
        raise Fault(Cause.NOT_TEXT)
    return "\n".join(_COLOUR_CODE.sub("", text).splitlines())


def _blocks(text: str, *, is_markdown: bool) -> Iterator[str]:
    pending: list[str] = []
    items = _Items()
    lines = iter(text.split("\n"))
    for raw in lines:
        raw = _PASTED_BULLET.sub(r"\1  - ", raw)
        line = one_line(_SHIFT.sub(_shifted, raw) if is_markdown else raw)
        if len(pending) == 1 and _UNDERLINE.fullmatch(line) and pending[0].lstrip()[:2] != "- ":
            yield heading(pending.pop(), 1 if line[0] == "=" else 2)
            continue
        starts_block = line.startswith(("|", "```")) or any(
            (_BULLET.match(line), _NUMBERED.match(line), _HEADING.fullmatch(line))
        )
        if line and pending and not starts_block and _wraps(pending[-1], line, is_markdown):
            pending.append(line)
            continue
        yield join_lines(pending)
        pending = []
        if not line:
            items.gap()
            continue
        if line.startswith("```") and line.count("```") == 1:
            yield _code(line, lines)
        elif title := _HEADING.fullmatch(line):
            yield heading(title[2], len(title[1]))
        elif line.startswith("|") and not _RULE.fullmatch(line):
            yield table_row(cell.strip() for cell in line[1:].removesuffix("|").split("|"))
        elif not _RULE.fullmatch(line):
            pending = [items.written(line, _indent_of(raw))]
            continue
        items = _Items()
    yield join_lines(pending)


class _Items:
    """Tells list items from paragraphs, line by line."""

    def __init__(self) -> None:
        self._nesting = Nesting()
        self._above = ""
        # Of the last line that was no item.
        self._margin = 0

    def gap(self) -> None:
        self._nesting.gap()
        self._above = ""

    def written(self, line: str, indent: int) -> str:
        above, self._above = self._above, line
        if bullet := _BULLET.match(line):
            return self._nesting.item(line[bullet.end() :], indent)
        if number := _NUMBERED.match(line):
            return self._nesting.item(line, indent, Marker.of(number[0]))
        is_jotted = above and max(len(above), len(line)) < _WRAPPED_LENGTH
        if self._nesting.holds(indent) or (is_jotted and indent > self._margin):
            return self._nesting.item(line, indent)
        self._nesting.end()
        self._margin = indent
        return line


def _indent_of(raw: str) -> int:
    """In pairs of spaces, as one stray space nests nothing."""
    return len(raw[: len(raw) - len(raw.lstrip())].expandtabs(4)) // 2


def _shifted(found: re.Match[str]) -> str:
    return raised(found[2]) if found[1] == "sup" else lowered(found[2])


def _wraps(previous: str, line: str, is_markdown: bool) -> bool:
    """Whether a line goes on from the one before. Notes often hold one fact a line."""
    if _RULE.fullmatch(line):
        return False
    if len(previous) < _WRAPPED_LENGTH:
        return is_markdown and line[0].islower() and previous[-1] not in ".!?"
    return not (line[0].isupper() and previous[-1] in ".!?")


def _code(opening: str, lines: Iterator[str]) -> str:
    kept = [opening]
    for line in lines:
        if line.lstrip().startswith("```"):
            break
        kept.append(clean(line).rstrip())
    return "\n".join([*kept, "```"])
