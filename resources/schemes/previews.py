import re

from django.utils.text import Truncator

PREVIEW_CHARS = 160
_LINE_MARK = re.compile(r"^[#>*+|\s-]+|[*`]")


def preview_of(text: str) -> str:
    """Returns the first words of the text proper, without its headings and Markdown marks."""
    lines = [line for line in text[:4000].splitlines() if line.strip()]
    body = [line for line in lines if not line.startswith(("#", ">"))] or lines
    words = " ".join(_LINE_MARK.sub("", line) for line in body).split()
    return Truncator(" ".join(words)).chars(PREVIEW_CHARS)[:PREVIEW_CHARS]
