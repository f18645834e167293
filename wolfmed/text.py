"""Small things that every package does to text."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def fold(text: str) -> str:
    """Lower case without diacritics, as a student in a hurry would type it."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text.lower())).replace("ł", "l")


def storable(text: str) -> str:
    """Composed letters and Unix line ends, less what PostgreSQL or UTF-8 cannot hold."""
    return unicodedata.normalize("NFC", _UNSTORABLE.sub("", text)).replace("\r\n", "\n")
