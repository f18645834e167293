"""What the engine made of the picture of a line."""

from statistics import fmean
from typing import NamedTuple


class Reading(NamedTuple):
    text: str
    # For each character: its middle, in pixels from the picture's left, and a chance from 0 to 1.
    places: list[float]
    confidences: list[float]

    @property
    def confidence(self) -> float:
        """Gives the mean chance. A character with none is unsure, but is writing all the same."""
        return fmean([*filter(None, self.confidences)] or [bool(self.text)])

    def part(self, start: int, end: int) -> "Reading":
        return Reading(self.text[start:end], self.places[start:end], self.confidences[start:end])

    def stripped(self) -> "Reading":
        return self.part(len(self.text) - len(self.text.lstrip()), len(self.text.rstrip()))
