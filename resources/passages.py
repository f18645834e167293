"""The unit that is searched, shown to a model and cited."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Passage:
    uri: str
    title: str
    version: int
    language: str
    # Its place among the document's passages, from 0.
    position: int
    page: int | None
    page_label: str
    heading: str
    text: str
    # False for contents pages, bibliographies, indexes and credits.
    is_prose: bool = True
