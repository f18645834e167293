"""What every reader gives back.

Page text is a plain form of Markdown, so that one splitter serves files, notes and course docs:
a blank line between blocks, each paragraph on one line, `#` before a heading, `- ` before a list
item (one a line, indented two spaces for each item that it is nested in), and table rows as
`| a | b |` (one a line). Nothing is escaped.
"""

from dataclasses import dataclass, field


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
class Extraction:
    # Every page, in order. One that waits for OCR has no text.
    pages: list[PageText]
    outline: list[OutlineEntry] = field(default_factory=list)
    unread_pages: list[int] = field(default_factory=list)
