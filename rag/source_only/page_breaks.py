"""Puts back together a sentence that a page break has cut in two."""

import re
from collections.abc import Callable

from resources.citations.citation import Citation
from resources.passages import Passage
from resources.text.sentences import ends_sentence, sentence_spans

_GOES_ON = re.compile(r"[a-ząćęłńóśźż](?![A-Z)])")
_FULL_STOP = re.compile(r"\w\)?\.(?:\s|\Z)")


def whole_sentence(
    passage: Passage, quote: str, passage_at: Callable[[str, int], Passage | None]
) -> tuple[Citation, ...]:
    """Its one or two parts, each on its own page. Empty if its beginning cannot be found."""
    own = Citation.of(passage, quote)
    if not _is_running_text(passage):
        return (own,)
    if passage.text.startswith(quote) and passage.position and _GOES_ON.match(quote):
        before = passage_at(passage.uri, passage.position - 1)
        halves = _halves(before, passage) if before else ()
        return (halves[0], own) if halves else ()
    if passage.text.endswith(quote) and not _is_ended(quote):
        after = passage_at(passage.uri, passage.position + 1)
        if after and (halves := _halves(passage, after)):
            return own, halves[1]
    return (own,)


def _halves(before: Passage, after: Passage) -> tuple[Citation, ...]:
    is_cut = not _is_ended(before.text) and _GOES_ON.match(after.text)
    if not is_cut or before.heading != after.heading or not _is_running_text(before):
        return ()
    opening = before.text[slice(*sentence_spans(before.text)[-1])]
    ending = after.text[slice(*sentence_spans(after.text)[0])]
    return Citation.of(before, opening), Citation.of(after, ending)


def _is_ended(text: str) -> bool:
    return ends_sentence(text) or text.rstrip("*").endswith((":", "|"))


def _is_running_text(passage: Passage) -> bool:
    """A slide's lines need no capital and no full stop, and must not be joined to another's."""
    return passage.page is not None and bool(_FULL_STOP.search(passage.text))
