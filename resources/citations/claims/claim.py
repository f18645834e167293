from dataclasses import dataclass

from resources.citations.evidence import Evidence


@dataclass(frozen=True)
class Claim:
    """Something that a model wrote, and the quotes that it gave as proof."""

    text: str
    evidence: tuple[Evidence, ...]
    # What it stands under where the student reads it: her request and the words before.
    context: str = ""
    # The model's own headings, lead-ins and table header above it, outermost first. They cite
    # nothing, so they are judged with it.
    headings: tuple[str, ...] = ()
    # Calculations that it relies on, which code has checked.
    workings: tuple[str, ...] = ()
    # Of its citations, in a text that has markers.
    numbers: tuple[int, ...] = ()

    @property
    def above(self) -> str:
        return "\n".join([*self.headings, self.context])

    @property
    def source(self) -> str:
        return "\n\n".join(each.stated for each in self.evidence)
