"""What a File Search store holds and what it finds, in no SDK's terms."""

from dataclasses import dataclass

# The metadata entry by which a document is identified and filtered.
KEY_FIELD = "document_key"


@dataclass(frozen=True)
class StoredDocument:
    name: str
    key: str
    metadata: dict[str, str]
    # False while it is being indexed, and for good if that failed.
    ready: bool


@dataclass(frozen=True)
class Segment:
    """A piece of the answer: `answer[start:end]`, counted in characters."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class GroundedChunk:
    text: str
    key: str
    metadata: dict[str, str]
    page: int | None
    supports: tuple[Segment, ...]


@dataclass(frozen=True)
class Retrieval:
    answer: str
    chunks: tuple[GroundedChunk, ...]
