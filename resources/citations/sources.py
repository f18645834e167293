"""The passages that a model was given. Only these can be cited."""

import re
from collections.abc import Iterable
from decimal import Decimal
from html import escape
from itertools import groupby

from resources.blocks.model import Kind
from resources.citations.evidence import Evidence, find_evidence
from resources.passages import Passage
from resources.text.quantities import find_quantities

_OWN_TAGS = re.compile(r"<(?=\s*/?\s*(?:passage|document|sources|request|general)\b)", re.I)


def escape_prompt_tags(text: str) -> str:
    """Keeps a document from closing the tags that fence it off from our instructions."""
    return _OWN_TAGS.sub("‹", text)


def describe_passage(passage: Passage) -> dict[str, str]:
    """Returns what a model must know of a passage besides its text, which has its table headers."""
    has_questions = any(block.kind == Kind.QUESTION for block in passage.blocks)
    kind = "exam questions: an option is not a fact" if has_questions else ""
    return {name: value for name, value in (("subject", passage.heading), ("kind", kind)) if value}


def _attributes(**values: object) -> str:
    # Escaped and not dropped, as the sign in "Dzieci < 12 lat" matters.
    texts = {name: escape(str(value), quote=False) for name, value in values.items() if value}
    flat = {name: " ".join(text.replace('"', " ").split()) for name, text in texts.items()}
    return " ".join(f'{name}="{value}"' for name, value in flat.items())


class SourceList:
    def __init__(self) -> None:
        self.passages: list[Passage] = []
        # What the student wrote in this thread, the newest last. A calculation may draw on it.
        self.requests: list[str] = []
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
            self._evidence[number, quote] = find_evidence(quote, self.passages[number - 1])
        return self._evidence[number, quote]

    def holds_quantity(self, value: Decimal, unit: str) -> bool:
        for passage in self.passages[self._quantities_read_from :]:
            found = find_quantities(passage.text) + find_quantities(passage.heading)
            self._quantities |= {(each.value, each.unit) for each in found}
        self._quantities_read_from = len(self.passages)
        return (value, unit) in self._quantities

    def _numbered(self, passage: Passage) -> str:
        if passage not in self._numbers:
            self.passages.append(passage)
            self._numbers[passage] = len(self.passages)
        page = passage.page_label or passage.page
        attributes = _attributes(id=self._numbers[passage], page=page, **describe_passage(passage))
        return f"<passage {attributes}>\n{escape_prompt_tags(passage.text)}\n</passage>"
