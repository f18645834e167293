"""The passages that a model was given. Only these can be cited."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from resources.citations.citation import Citation
from resources.citations.quotes import find_quote
from resources.passages import Passage
from resources.text.lists import parents_at
from resources.text.quantities import find_quantities
from resources.text.sentences import sentence_spans

_OWN_TAGS = re.compile(r"<(?=\s*/?\s*(?:passage|document|sources|request|general)\b)", re.I)


@dataclass(frozen=True)
class Evidence:
    citation: Citation
    # The whole sentences in which the quote stands, and the list items that they are nested in.
    sentences: str


def escape_prompt_tags(text: str) -> str:
    """Keeps a document from closing the tags that fence it off from our instructions."""
    return _OWN_TAGS.sub("‹", text)


def _attributes(**values: object) -> str:
    flat = {name: re.sub(r'[\s"<>]+', " ", str(value)) for name, value in values.items() if value}
    return " ".join(f'{name}="{value}"' for name, value in flat.items())


class SourceList:
    def __init__(self) -> None:
        self.passages: list[Passage] = []
        self._numbers: dict[Passage, int] = {}
        self._evidence: dict[tuple[int, str], Evidence | None] = {}
        self._quantities: set[tuple[Decimal, str]] = set()
        self._quantities_read_from = 0

    def add(self, passages: Iterable[Passage]) -> str:
        """Numbers the passages and returns them as the model should see them."""
        lines = []
        for _uri, grouped in groupby(dict.fromkeys(passages), lambda passage: passage.uri):
            of_document = list(grouped)
            first = of_document[0]
            lines.append(f"<document {_attributes(title=first.title, language=first.language)}>")
            lines += map(self._numbered, of_document)
            lines.append("</document>")
        return "\n".join(lines)

    def evidence(self, number: int, quote: str) -> Evidence | None:
        """Returns the evidence for a quote, or None unless that passage was given and holds it."""
        if not 1 <= number <= len(self.passages):
            return None
        if (number, quote) not in self._evidence:
            self._evidence[number, quote] = _evidence_in(self.passages[number - 1], quote)
        return self._evidence[number, quote]

    def holds_quantity(self, value: Decimal, unit: str) -> bool:
        for passage in self.passages[self._quantities_read_from :]:
            self._quantities |= {
                (found.value, found.unit) for found in find_quantities(passage.text)
            }
        self._quantities_read_from = len(self.passages)
        return (value, unit) in self._quantities

    def _numbered(self, passage: Passage) -> str:
        if passage not in self._numbers:
            self.passages.append(passage)
            self._numbers[passage] = len(self.passages)
        page = passage.page_label or passage.page
        attributes = _attributes(id=self._numbers[passage], page=page, heading=passage.heading)
        return f"<passage {attributes}>\n{escape_prompt_tags(passage.text)}\n</passage>"


def _evidence_in(passage: Passage, quote: str) -> Evidence | None:
    span = find_quote(quote, passage.text)
    if span is None:
        return None
    start, end = span
    around = [(a, b) for a, b in sentence_spans(passage.text) if a < end and b > start] or [span]
    sentences = passage.text[min(start, around[0][0]) : max(end, around[-1][1])]
    return Evidence(
        # The source's own words, not the model's copy of them.
        Citation.of(passage, passage.text[start:end]),
        "\n\n".join([*parents_at(passage.text, start), sentences]),
    )
