"""Markdown whose claims carry checked markers.

The stored form has its own brackets, which are taken out of any text from outside:
`⟦2⟧` points at the second citation, `⟦?⟧` follows a sentence that failed a check, `⟦-⟧` one
that cites nothing, and `⟦general⟧` and `⟦/general⟧` enclose what the model knows without a source.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from django.utils.translation import gettext as _

from resources.citations.citation import Citation, Status
from resources.citations.claims.claim import Claim
from resources.citations.unconfirmed import unconfirmed_label

UNCONFIRMED = "⟦?⟧"
UNCITED = "⟦-⟧"
GENERAL_START = "⟦general⟧"
GENERAL_END = "⟦/general⟧"
MARKER = re.compile(r"⟦(\d+)⟧")

_OWN_BRACKETS = str.maketrans("⟦⟧", "()")
_MARKDOWN_MARK = re.compile(r"[\\`*_\[\]<>|~&]|^[#+-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def marker(number: int) -> str:
    return f"⟦{number}⟧"


def without_own_brackets(text: str) -> str:
    return text.translate(_OWN_BRACKETS)


def escaped(text: str) -> str:
    return _MARKDOWN_MARK.sub(r"\\\g<0>", " ".join(without_own_brackets(text).split()))


class Verdict(NamedTuple):
    status: Status
    reason: str = ""


@dataclass(frozen=True)
class CitedText:
    text: str = ""
    citations: tuple[Citation, ...] = ()
    # Those that code has not doubted and that await a second reading. They are not stored.
    open_claims: tuple[Claim, ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        citations = tuple(Citation(**citation) for citation in stored.get("citations", ()))
        return cls(stored.get("text", ""), citations)

    def to_json(self) -> dict[str, Any]:
        return {"text": self.text, "citations": [c.to_json() for c in self.citations]}

    def with_verdicts(self, verdicts: Iterable[tuple[Claim, Verdict]]) -> Self:
        """Gives each claim's citations its status. Only the claims left unchecked stay open."""
        text, citations, still_open = self.text, list(self.citations), []
        for claim, (status, reason) in verdicts:
            for number in claim.numbers:
                citations[number - 1] = replace(citations[number - 1], status=status, reason=reason)
            if status == Status.DOUBTED:
                last = marker(claim.numbers[-1])
                text = text.replace(last, last + UNCONFIRMED)
            elif status == Status.UNCHECKED:
                still_open.append(claim)
        return replace(self, text=text, citations=tuple(citations), open_claims=tuple(still_open))

    @property
    def plain(self) -> str:
        """Returns ordinary Markdown, for terminals, notes and other programs."""
        return (
            MARKER.sub(r" [\1]", self.text)
            .replace(UNCONFIRMED, f" {unconfirmed_label()}")
            .replace(UNCITED, "")
            .replace(GENERAL_START, f"\n\n**{_('General knowledge, not from your sources')}**\n\n")
            .replace(GENERAL_END, "\n\n")
            .strip()
        )

    @property
    def with_warnings(self) -> str:
        """Returns Markdown with no source numbers, in which a failed sentence still says so."""
        return CitedText(MARKER.sub("", self.text)).plain

    @property
    def doubts(self) -> list[tuple[int, Citation]]:
        """Gives the doubted citations with their numbers."""
        return [(n, c) for n, c in enumerate(self.citations, 1) if c.status == Status.DOUBTED]

    @property
    def has_uncited(self) -> bool:
        return UNCITED in self.text

    @property
    def words(self) -> str:
        """Returns the text with no markers at all."""
        return re.sub(r"⟦[^⟧]*⟧", "", self.text).strip()
