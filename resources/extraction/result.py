"""What every reader gives back."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from hashlib import sha256

from resources.blocks.model import Page
from resources.extraction.faults import Cause, Fault

# These keep the indexing of one document, which is done in the server, under 500 MB.
MAX_CHARACTERS = 15_000_000
MAX_BLOCKS = 100_000
_CELLS_A_BLOCK = 3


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
    FORMULA = auto()
    ANNOTATION = auto()
    # A scanned page with no text, and lines that OCR found but could not read.
    SCAN = auto()
    WRITING = auto()


@dataclass(frozen=True)
class Omission:
    """Something that the file holds and that could not be read."""

    kind: Omitted
    page: int | None = None


@dataclass(frozen=True)
class Extraction:
    # Every page, in order, with the reader's own blocks. One that waits for OCR has none.
    pages: list[Page]
    # The file's own, where it has one. Otherwise the index makes one from the headings.
    outline: list[OutlineEntry] = field(default_factory=list)
    unread_pages: list[int] = field(default_factory=list)
    # By `Picture.key`.
    pictures: dict[str, bytes] = field(default_factory=dict)
    omissions: list[Omission] = field(default_factory=list)


def collect(parts: Iterable[object]) -> Extraction:
    """Gathers what a reader yields, joining the parts of a page. Raises Fault past the limits."""
    extraction = Extraction([])
    pages: dict[int | None, Page] = {}
    characters, blocks = 0, 0.0
    for part in parts:
        match part:
            case Page():
                if pages.setdefault(part.number, part) is not part:
                    pages[part.number].blocks.extend(part.blocks)
                characters += sum(len(block.text) for block in part.blocks)
                blocks += sum(1 + len(block.cells) / _CELLS_A_BLOCK for block in part.blocks)
                if characters > MAX_CHARACTERS or blocks > MAX_BLOCKS:
                    raise Fault(Cause.TOO_MUCH_TEXT)
            case Picture():
                extraction.pictures[part.key] = part.data
            case Omission():
                extraction.omissions.append(part)
            case OutlineEntry():
                extraction.outline.append(part)
    extraction.pages.extend(sorted(pages.values(), key=lambda page: page.number or 0))
    return extraction
