"""A PDF's lists lose their indents, and some are typed with none.

This works out which item a later one stood under.
"""

import re
from collections.abc import Sequence

_DOSE = re.compile(
    r"dawk|\bdos(?:e|age|ing)|\d ?(?:[mµμn]?g|mcg|IU|j\.|ml|mEq|mmol|tabl|amp)(?!\w|/d?l)", re.I
)
# An item that opens like this has its subject in another one.
_DEPENDENT = re.compile(
    r"(?:w|we|u|po|przy|dla|do|co|od|in|for|after|up to|every|iv|im|sc)\b|[\d<>≤≥]|[ips]\.[vmoc]"
    r"|dawk|maks|max|doros|dziec|niemowl|noworod|doustn|dożyl|domięśn|podskór|początkow|norma\b"
    r"|dos(?:e|age|ing)|adult|child|infant|oral|initial",
    re.I,
)
_BARE = re.compile(r"[^\W\d_][\w-]*(?: [\w-]+){0,2}(?: \([^()]*\))?:?")


def is_bare(item: str) -> bool:
    """Only a name, as a drug is above its doses."""
    return bool(_BARE.fullmatch(item)) and not re.search(r"\b\d", item)


def lead_of(item: str, earlier: Sequence[str]) -> str | None:
    """Empty if it stood under none. None for a dose whose drug or patient is in doubt."""
    has_capitals = any(each[:1].isupper() for each in earlier)

    def depends(text: str) -> bool:
        is_lower = text[:2].islower() and not "α" <= text[0] <= "ω"
        return bool(_DEPENDENT.match(text)) or (has_capitals and is_lower)

    in_doubt = None if _DOSE.search(item) else ""
    if not depends(item):
        return in_doubt if any(map(is_bare, earlier)) else ""
    head = max((place for place, each in enumerate(earlier) if not depends(each)), default=None)
    if head is None:
        return in_doubt if any(map(is_bare, earlier)) else ""
    # A second name, just above it or below, may be the drug or the patient.
    rivals = [*earlier[:head][-1:], *earlier[head + 1 :]]
    is_clear = is_bare(earlier[head]) and not any(map(is_bare, rivals))
    return earlier[head].rstrip(":") if is_clear else in_doubt
