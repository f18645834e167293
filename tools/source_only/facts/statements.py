"""Reads the blocks of passages as whole statements: sentences, list items and table cells."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from resources.blocks.model import UNSURE_MARK, Block, Kind, text_of
from resources.blocks.recognition.titles import name_from
from resources.passages import Passage
from resources.text.drugs import is_drug_name
from resources.text.language import detect_language
from resources.text.quantities import Quantity, grouped_quantities
from resources.text.sentences import sentence_spans
from resources.text.words import words_of
from tools.source_only.facts.headings import states_a_dose
from tools.source_only.language.grammar import Terms, content_terms
from tools.source_only.language.wording import tidied
from wolfmed.ops.checkpoints import with_checkpoints

_ENTRY_LINE = re.compile(r"[^,.]{2,50}(?: [-–—=→]|:) ")
_BARE_NAME = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+){0,2}")
_CAPTION = re.compile(r"(?:Figure|Fig|Table|Ilustracja|Ryc\w*|Rys\w*|Tabela)\b")
_SECTION_NUMBER = re.compile(r"^\d+\.[\d.]*\s+(?=[A-ZĆŁŚŻŹ])")
_EMPTY_HEADING = re.compile(
    r"summary|introduction|(?:chapter )?review|glossary|key terms|notes|podsumowanie|wstęp"
    r"|wprowadzenie|słowni\w+|kluczowe pojęcia|notatki",
    re.I,
)
_EMPTY_COLUMN = re.compile(r"opis|definicja|znaczenie|description|definition|meaning", re.I)
_MAX_COLUMN_WORDS = 8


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
    # All that it stands under, outermost first.
    subject: tuple[str, ...]
    # Of the quote, in the passage's text.
    start: int

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Gives the subject without section numbers and headings that name nothing."""
        names = (_SECTION_NUMBER.sub("", tidied(name)) for name in self.subject)
        return tuple(dict.fromkeys(n for n in names if n and not _EMPTY_HEADING.fullmatch(n)))

    @cached_property
    def terms(self) -> Terms:
        return content_terms(self.text, self.language)

    @cached_property
    def quantities(self) -> list[list[Quantity]]:
        return grouped_quantities(self.text)

    def labelled(self, text: str) -> str:
        """Returns the text after those of its labels that it does not repeat."""
        said = content_terms(text, self.language)
        labels = [each for each in self.labels if not content_terms(each, self.language) <= said]
        return f"[{' › '.join(labels)}] {text}" if labels else text


class _Found(NamedTuple):
    start: int
    end: int
    text: str
    layout: Layout
    # What it stands under inside its block.
    subject: tuple[str, ...] = ()


def statements_of(passages: Iterable[Passage]) -> list[Statement]:
    """Returns what the passages state. A question's options and unsure quantities state nothing."""
    statements: list[Statement] = []
    for passage in with_checkpoints(passages):
        is_english = (passage.language or detect_language(passage.text)) == "en"
        for index, block in enumerate(passage.blocks):
            if block.is_apparatus or block.kind not in _READERS:
                continue
            for start, end, text, layout, own in _READERS[block.kind](passage, block):
                subject = (*block.subject, *own)
                quote = passage.text[start:end]
                if UNSURE_MARK in "".join((quote, *subject)) or _is_in_doubt(text, passage, index):
                    continue
                language = "en" if is_english else "pl"
                statements.append(Statement(passage, quote, text, language, layout, subject, start))
    return statements


def _sentences(passage: Passage, block: Block) -> Iterator[_Found]:
    whole, is_item = block.text, block.kind == Kind.ITEM
    offset = passage.text.find(whole, *block.span)
    spans = sentence_spans(whole) if offset >= 0 else []
    for start, end in spans:
        text = tidied(whole[start:end])
        if len(text) < 2 or _CAPTION.match(text) or text.endswith(("?", ":", "!")):
            continue
        is_entry = len(spans) == 1 and bool(_ENTRY_LINE.match(text))
        is_point = (is_item and not start) or is_entry
        # A page break leaves half a sentence on each side.
        is_whole = (not text[0].islower() or text[1].isupper()) and text.endswith(".")
        is_cut = passage.page is not None and not is_item and block is passage.blocks[-1]
        # Many colons are a list that has lost its line breaks.
        is_sound = text.count(": ") <= 2 and text.count("(") == text.count(")")
        if is_sound and (is_whole or (is_point and not is_cut)):
            # An item's later sentences are about what its first one names.
            own = (name_from(whole[: spans[0][1]]),) if is_item and start else ()
            layout = Layout.POINT if is_point else Layout.PROSE
            yield _Found(offset + start, offset + end, text, layout, own)


def _cells(passage: Passage, row: Block) -> Iterator[_Found]:
    name, *cells = row.cells
    for cell in cells if name.text else ():
        column = tidied(cell.header)
        if column and cell.text and len(column.split()) <= _MAX_COLUMN_WORDS:
            label = "" if _EMPTY_COLUMN.fullmatch(column) else f"{_in_lower_case(column)}: "
            text = f"{tidied(name.text)} – {label}{tidied(cell.text)}"
            yield _Found(*row.span, text, Layout.CELL)


def _pair(passage: Passage, pair: Block) -> Iterator[_Found]:
    """Yields a term with its meaning, or each line of a longer answer under its question."""
    lines = text_of(pair.answer).splitlines()
    start, end = pair.span
    if len(lines) == 1 and not pair.text.endswith("?"):
        start = max(start, passage.text.find(pair.text, start, end))
        yield _Found(start, end, tidied(f"{pair.text} – {lines[0]}"), Layout.POINT)
    elif not any(line.startswith(" ") or line.endswith(":") for line in lines):
        own = () if name_from(pair.text) in pair.subject else (name_from(pair.text),)
        for words in (line.removeprefix("- ") for line in lines):
            if len(words) > 1 and (at := passage.text.find(words, start, end)) >= 0:
                start = at + len(words)
                yield _Found(at, start, tidied(words), Layout.POINT, own)


_READERS = {
    Kind.PARAGRAPH: _sentences,
    Kind.ITEM: _sentences,
    Kind.FOOTNOTE: _sentences,
    Kind.ROW: _cells,
    Kind.PAIR: _pair,
}


def _is_in_doubt(text: str, passage: Passage, index: int) -> bool:
    """Tells whether a dose may belong to a line above it that the source does not nest it under."""
    block = passage.blocks[index]
    is_point = block.kind == Kind.ITEM or (not block.cells and _ENTRY_LINE.match(text))
    if not is_point or not states_a_dose(text) or _names_a_drug(text):
        return False
    peers = [each.text for each in passage.blocks[:index] if each.subject == block.subject]
    if any(map(_names_a_drug, block.subject[-1:])):
        return any(map(is_drug_name, peers))
    return any(
        _BARE_NAME.fullmatch(each) or _names_a_drug(each.partition(" ")[0]) for each in peers
    )


def _names_a_drug(text: str) -> bool:
    return any(map(is_drug_name, words_of(text)))


def _in_lower_case(label: str) -> str:
    return label[0].lower() + label[1:] if label[1:2].islower() else label
