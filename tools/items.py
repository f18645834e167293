"""Questions and cards as they are drafted, before the checks let them reach a student."""

from dataclasses import dataclass

from resources.passages import Passage


@dataclass(frozen=True)
class DraftQuestion:
    stem: str
    options: tuple[str, ...]
    # The right option's place in `options`, from 0.
    key: int
    explanation: str
    quote: str
    # None marks an unsourced question.
    passage: Passage | None


@dataclass(frozen=True)
class DraftCard:
    front: str
    back: str
    quote: str
    # None marks an unsourced card.
    passage: Passage | None
