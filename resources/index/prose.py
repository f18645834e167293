"""Tells what teaches from a book's apparatus: contents, bibliography, index and credits."""

import re

from wolfmed.text import fold

_APPARATUS_HEADING = re.compile(
    r"[\d. ]*(?:spis (?:tresci|rycin|rysunkow|tabel|ilustracji)|(?:table of )?contents"
    r"|list of (?:figures|tables)|bibliogra(?:fia|phy)|pismiennictwo|literatura|references"
    r"|works cited|further reading|(?:skorowidz|indeks)(?: rzeczowy| nazwisk| hasel| pojec)?"
    r"|index|credits|podziekowania|acknowledge?ments):?"
)
_NOTICE = re.compile(r"> *(?:Sample material|Materiał przykładowy)")
_LEADER = re.compile(r"\. ?\. ?\. ?\. ?\d")
_REFERENCE = re.compile(
    r"\.(?<=[A-ZĆŁŚŻ]\.) ?\((?:19|20)\d\d[a-z]?\)[.,:]|doi(?::|\.org)|(?:19|20)\d\d; ?\d+[:(]"
)
_RIGHTS = (
    "©",
    "ISBN",
    "Creative Commons",
    "CC BY",
    "rights reserved",
    "prawa zastrzeżone",
    "Copyright",
)
_SENTENCE_END = re.compile(r"(?:\b[^\W\dA-Z]+,? ){4}[^\W\d]+[.?!](?:\s|$)")


def is_notice(block: str) -> bool:
    """The sample chapters open with a warning, which is about them and not about the subject."""
    return bool(_NOTICE.match(block))


def is_prose(text: str, heading: str) -> bool:
    if is_notice(text) or sum(mark in text for mark in _RIGHTS) >= 2:
        return False
    # A heading is carried over pages, perhaps past the end of its list, so it never decides alone.
    if _APPARATUS_HEADING.fullmatch(fold(heading)):
        is_running_text = len(_SENTENCE_END.findall(text)) * 250 > len(text)
        return is_running_text and not _REFERENCE.search(text)
    return not (_is_dense(_LEADER, text, every=200) or _is_dense(_REFERENCE, text, every=300))


def _is_dense(pattern: re.Pattern[str], text: str, every: int) -> bool:
    return len(pattern.findall(text)) >= max(3, len(text) / every)
