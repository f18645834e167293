"""Translates block for block. One whose quantities, negation or layout change stays as it was."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Self

from django.utils.translation import gettext as _
from pydantic import BaseModel

from resources.citations.citation import Citation
from resources.citations.claims.doubts import changes_negation
from resources.text.language import detect_language
from resources.text.lists import markers_of
from resources.text.quantities import changed_quantities
from tools.base import ToolReporter
from tools.core.parallel import run_in_parallel
from tools.core.prompting import DATA_RULE, LANGUAGE_NAMES, as_prompt
from tools.generation.writing.blocks import Block
from wolfmed.errors import LimitExceeded, UserError
from wolfmed.llm.client import ModelClient
from wolfmed.llm.errors import ModelError
from wolfmed.text import storable

MAX_TRANSLATION_CHARS = 100_000
_PART_CHARS = 10_000
_ATTEMPTS = 2
_HEADING_OR_ROW = re.compile(r"^[ \t]*(#{1,6}(?= )|\|)", re.M)
_RULES = """\
You translate study material for nursing and medical students into {language}. {data_rule}

Return every one of `blocks` under its own `number`, translated whole, with nothing added.
- Use the established medical terms. Leave Latin names as they are.
- Keep the Markdown: the same headings, list items, table rows and cells.
- Keep every number, in digits or in words as it is, and every unit. Convert nothing.
- A block with a `fault` was translated wrongly before. Mend that."""


class TranslatedBlock(BaseModel):
    number: int
    text: str


class TranslatedBlocks(BaseModel):
    blocks: list[TranslatedBlock]


@dataclass(frozen=True)
class Section:
    text: str
    citation: Citation | None
    # False for text that is left in the original.
    translated: bool

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        source = stored["source"]
        return cls(stored["text"], Citation(**source) if source else None, stored["translated"])

    def to_json(self) -> dict[str, Any]:
        source = self.citation.to_json() if self.citation else None
        return {"text": self.text, "source": source, "translated": self.translated}


def translate(
    model: ModelClient, blocks: Sequence[Block], language: str, reporter: ToolReporter
) -> tuple[list[Section], list[str]]:
    """Returns the translation, and what the student should be told about it."""
    if sum(len(block.text) for block in blocks) > MAX_TRANSLATION_CHARS:
        message = _(
            "The limit is %(limit)d characters a translation. Choose fewer pages, as in pages=1-10."
        )
        raise LimitExceeded(message % {"limit": MAX_TRANSLATION_CHARS})
    rules = _RULES.format(language=LANGUAGE_NAMES[language], data_rule=DATA_RULE)
    done: dict[int, str] = {}
    faults: dict[int, str] = {}
    error: ModelError | None = None

    def ask(numbers: list[int]) -> dict[int, str]:
        sent = [{"number": n, "text": blocks[n].text, "fault": faults.get(n)} for n in numbers]
        reply = model.generate_json(rules, as_prompt(blocks=sent), TranslatedBlocks)
        texts = {block.number: storable(block.text).strip("\n") for block in reply.blocks}
        return {number: texts.get(number, "") for number in numbers}

    waiting = list(range(len(blocks)))
    for _attempt in range(_ATTEMPTS):
        parts = _parts(blocks, waiting, min(_PART_CHARS, model.context_chars // 3))
        waiting = []
        for result in run_in_parallel(ask, parts):
            if isinstance(result, ModelError):
                error = result
                continue
            for number, text in result.items():
                if fault := _fault(blocks[number].text, text, language):
                    faults[number] = fault
                    waiting.append(number)
                else:
                    done[number] = text
            reporter.advance(len(done), len(blocks))
    causes = [*dict.fromkeys(faults[number] for number in waiting)][:3]
    cause = " ".join([*causes, str(error)] if error else causes)
    if not done:
        raise error or UserError(cause)
    notice = _("The marked parts are left in the original. %(cause)s") % {"cause": cause}
    return _sections(blocks, done), [notice] if cause else []


def _fault(original: str, translation: str, language: str) -> str:
    if not translation.strip() or len(translation) < len(original) / 2 - 20:
        return _("The model left out some of the text.")
    if translation == original and detect_language(original) not in (language, ""):
        return _("The model did not translate some of the text.")
    if changed := changed_quantities(original, translation):
        return _("The model changed a number or unit: %(figures)s.") % {
            "figures": "; ".join(changed[:6])
        }
    if changes_negation(original, translation):
        return _("The model lost or added a negation.")
    if _layout(original) != _layout(translation):
        return _("The model changed a heading, list or table.")
    return ""


def _layout(text: str) -> Counter[str]:
    """Counts the text's headings by level, its table rows and its list items by number."""
    items = (str(marker.ordinal) for marker in markers_of(text.split("\n")) if marker)
    return Counter([*_HEADING_OR_ROW.findall(text), *items])


def _parts(blocks: Sequence[Block], numbers: Sequence[int], max_chars: int) -> list[list[int]]:
    parts: list[list[int]] = []
    room = 0
    for number in numbers:
        if len(blocks[number].text) > room:
            parts.append([])
            room = max_chars
        parts[-1].append(number)
        room -= len(blocks[number].text)
    return parts


def _sections(blocks: Sequence[Block], done: dict[int, str]) -> list[Section]:
    runs = groupby(range(len(blocks)), lambda number: (blocks[number].citation, number in done))
    return [
        Section(
            "".join(blocks[n].gap + done.get(n, blocks[n].text) for n in numbers).lstrip("\n"),
            citation,
            translated,
        )
        for (citation, translated), numbers in runs
    ]
