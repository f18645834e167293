"""What every reader gives back.

Page text is a plain form of Markdown, so that one splitter serves files, notes and course docs:
a blank line between blocks, each paragraph on one line, `#` before a heading, `- ` before a list
item (one a line, indented two spaces for each item that it is nested in), and table rows as
`| a | b |` (one a line). Nothing is escaped.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from hashlib import sha256


@dataclass(frozen=True)
class PageText:
    text: str
    # Counted from 1 in the file; None where the format has no pages.
    number: int | None = None
    # What is printed on the page, when the file says so and it differs from the number.
    label: str = ""


@dataclass(frozen=True)
class OutlineEntry:
    title: str
    level: int
    page: int | None


@dataclass(frozen=True)
class Picture:
    data: bytes

    @property
    def key(self) -> str:
        """Gives the name by which blocks and runs refer to it."""
        return sha256(self.data).hexdigest()


class Omitted(StrEnum):
    PICTURE = auto()
    EQUATION = auto()
    CHART = auto()
    DIAGRAM = auto()
    OBJECT = auto()
    MEDIA = auto()
    SYMBOL = auto()
    FORM = auto()
    ANNOTATION = auto()


@dataclass(frozen=True)
class Omission:
    """Something that the file holds and that could not be read."""

    kind: Omitted
    page: int | None = None


@dataclass(frozen=True)
class Extraction:
    # Every page, in order. One that waits for OCR has no text.
    pages: list[PageText]
    outline: list[OutlineEntry] = field(default_factory=list)
    unread_pages: list[int] = field(default_factory=list)
