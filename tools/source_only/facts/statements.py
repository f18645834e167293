"""Cuts passages into whole statements: sentences, list items and table cells."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from resources.passages import Passage
from resources.text.language import detect_language
from resources.text.lists import MARKER, PATH_SEPARATOR, depth_of, name_of, parents_at
from resources.text.sentences import sentence_spans
from resources.text.tables import cells_of, find_tables, is_rule
from tools.source_only.facts.flat_lists import is_bare, lead_of
from tools.source_only.language import polish
from tools.source_only.language.grammar import Terms, content_terms
from tools.source_only.language.wording import tidied

_BULLET = re.compile(MARKER)
_ENTRY_LINE = re.compile(r"[^,.]{2,50}(?: [-–—=→]|:) ")
_NOT_A_STATEMENT = re.compile(r"[#|>`]|(?:Figure|Fig|Table|Ilustracja|Ryc\w*|Rys\w*|Tabela)\b")
_SECTION_NUMBER = re.compile(r"^[\d.]+\s+")
_EMPTY_HEADING = re.compile(
    r"summary|introduction|(?:chapter )?review|glossary|key terms|notes|podsumowanie|wstęp"
    r"|wprowadzenie|słowni\w+|kluczowe pojęcia|notatki",
    re.I,
)
_EMPTY_COLUMN = re.compile(r"|opis|definicja|znaczenie|description|definition|meaning", re.I)
_MAX_LABEL_WORDS = 8


class Layout(Enum):
    PROSE = auto()
    # A list item or a jotted line, which needs no verb and no full stop.
    POINT = auto()
    CELL = auto()


@dataclass(frozen=True, eq=False)
class Statement:
    passage: Passage
    # The passage's own characters.
    quote: str
    text: str
    language: str
    layout: Layout
    # What it stands under, outermost first: its heading and a list's lead-ins.
    labels: tuple[str, ...]
    # Whether it stands under another list item.
    is_nested: bool = False

    @cached_property
    def terms(self) -> Terms:
        return content_terms(self.text, self.language)

    def labelled(self, text: str) -> str:
        """A dose means nothing without the drug and the patient that it is listed under."""
        said = content_terms(text, self.language)
        labels = [each for each in self.labels if not content_terms(each, self.language) <= said]
        return f"[{' › '.join(labels)}] {text}" if labels else text


def statements_of(passages: Iterable[Passage]) -> list[Statement]:
    statements: list[Statement] = []
    previous: Passage | None = None
    for passage in passages:
        is_same_part = previous and (previous.uri, previous.heading) == (
            passage.uri,
            passage.heading,
        )
        before = previous.text if previous and is_same_part else ""
        is_english = (passage.language or detect_language(passage.text)) == "en"
        language = "en" if is_english else "pl"
        names = _SECTION_NUMBER.sub("", tidied(passage.heading)).split(PATH_SEPARATOR)
        labels = tuple(name for name in names if name and not _EMPTY_HEADING.fullmatch(name))
        statements += _sentences(passage, language, labels, before)
        statements += _cells(passage, language, labels, before)
        previous = passage
    return statements


def _sentences(
    passage: Passage, language: str, labels: tuple[str, ...], before: str
) -> Iterator[Statement]:
    whole = passage.text
    # The lines that a list item stands under, each with its depth.
    leads: list[tuple[int, str]] = []
    # The rest of a cut list has lost its lead-in, and the drug's name with it.
    is_orphan = _continues_list(passage, before)
    items: list[str] = []
    own_lead: str | None = ""
    for start, end in sentence_spans(whole):
        indent = whole[whole.rfind("\n", 0, start) + 1 : start]
        bullet = _BULLET.match(whole, start)
        quote = whole[bullet.end() if bullet else start : end]
        text = tidied(quote)
        is_line = not indent.strip() and whole[end : end + 1] in "\n"
        is_point = bool(bullet or (is_line and _ENTRY_LINE.match(text)))
        if not indent.strip():
            depth = len(indent) if is_point else -1
            is_orphan &= is_point and not text.endswith(":")
            leads = [lead for lead in leads if lead[0] < depth or _leads_peers(lead, depth, text)]
            is_flat = bullet and not depth_of(indent)
            own_lead = lead_of(text, items) if is_flat else ""
            items = [*items, text] if is_flat else []
        above = tuple(lead.rstrip(":") for _, lead in leads)
        if parents := [name_of(tidied(each)) for each in parents_at(whole, start)]:
            lead_ins = (lead.rstrip(":") for depth, lead in leads if depth < 0)
            above = (*lead_ins, *parents)
        above += (own_lead,) if own_lead and own_lead not in above else ()
        if is_line and (text.endswith(":") or not text.endswith(".")) and _is_label(text):
            leads.append((len(indent) if is_point else -1, text))
        if len(text) < 2 or _NOT_A_STATEMENT.match(text) or text.endswith(("?", ":", "!")):
            continue
        # A page break leaves half a sentence on each side.
        is_whole = (not text[0].islower() or text[1].isupper()) and text.endswith(".")
        is_cut = passage.page is not None and not bullet and end == len(whole)
        # Many colons are a list that has lost its line breaks.
        if text.count(": ") > 2 or ((is_orphan or own_lead is None) and re.search(r"\d", text)):
            continue
        if (is_whole or (is_point and not is_cut)) and text.count("(") == text.count(")"):
            layout = Layout.POINT if is_point else Layout.PROSE
            is_nested = bool(parents) or (whole[0].isspace() and indent[:1].isspace())
            yield Statement(passage, quote, text, language, layout, labels + above, is_nested)


def _continues_list(passage: Passage, before: str) -> bool:
    lines = before.splitlines()
    if not lines or not _BULLET.match(lines[-1].lstrip()) or not _BULLET.match(passage.text):
        return False
    items = (tidied(line[bullet.end() :]) for line in lines if (bullet := _BULLET.match(line)))
    has_lead = any(line.rstrip("* ").endswith(":") for line in lines) or any(map(is_bare, items))
    return lines[-1][0].isspace() or has_lead


def _leads_peers(lead: tuple[int, str], depth: int, text: str) -> bool:
    """A PDF loses indents, so an item that ends in a colon leads those after it."""
    return (
        lead[0] == depth >= 0 and lead[1].endswith(":") and text[:1].islower() and text[-1] != ":"
    )


def _is_label(text: str) -> bool:
    return 0 < len(text.split()) <= _MAX_LABEL_WORDS and not _NOT_A_STATEMENT.match(text)


def _cells(
    passage: Passage, language: str, labels: tuple[str, ...], before: str
) -> Iterator[Statement]:
    for first, *rows in find_tables(passage.text):
        header = _split(first[0])
        is_ruled = rows and is_rule(passage.text[first.end() : rows[0].start()])
        is_continued = "|" in (before[-1:] + passage.text[: first.start()])
        if not is_ruled and (is_continued or not _looks_like_header(header)):
            continue
        for row in rows:
            name, *cells = _split(row[0])
            if len(cells) + 1 != len(header) or not name or not all(cells):
                continue
            for column, cell in zip(header[1:], cells, strict=True):
                if len(column.split()) > _MAX_LABEL_WORDS:
                    continue
                label = "" if _EMPTY_COLUMN.fullmatch(column) else f"{_in_lower_case(column)}: "
                text = f"{name} – {label}{cell}"
                yield Statement(passage, row[0], text, language, Layout.CELL, labels)


def _looks_like_header(cells: list[str]) -> bool:
    """A PDF does not mark it, and a row taken for it would mislabel every other."""
    is_plain = all(re.fullmatch(r"[^\W\d_a-ząćęłńóśźż][^\d,.;]*", cell) for cell in cells)
    return is_plain and not polish.is_adjective(polish.head_of(cells[0]))


def _in_lower_case(label: str) -> str:
    return label[0].lower() + label[1:] if label[1:2].islower() else label


def _split(row: str) -> list[str]:
    return [tidied(cell) for cell in cells_of(row)]
