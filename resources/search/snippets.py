"""The parts of a passage that answer a question."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from resources.blocks.model import Block, Kind, text_of
from resources.passages import Passage
from resources.search.query import QueryWord, content_words, words_found_in
from resources.text.lists import PATH_SEPARATOR
from resources.text.requests import ASKS_DEFINITION
from resources.text.sentences import sentence_spans
from resources.text.words import words_of
from wolfmed.text import fold

_DEFINES = re.compile(
    r"\s(?:to|jest|sa|oznacza|polega|nazywamy|nazywa sie|is|are|means|refers to|[-–—])\s|:\s"
)
_NAMES = re.compile(r"\b(?:nazywa\w*|zwan\w+|okresla\w*|called|known as|termed)\b")
_WORDS_BEFORE_A_NAME = 3
# A question, a list's lead-in and a sentence that points back say little when quoted alone.
_NEEDS_A_NEIGHBOUR = re.compile(
    r"[?:]\Z|\A(?:Oba|Obie|Ten|Ta|Te|Tego|Tej|Tych|Tak[aie]e?|Both|This|These|Such|They) "
)


class Snippet(NamedTuple):
    start: int
    # Verbatim.
    quote: str
    # With all that it is under inside its passage: lead-ins, outer items or its columns' names.
    labelled: str


def best_snippets(
    query: str, passage: Passage, limit: int, words: Sequence[QueryWord] = ()
) -> list[Snippet]:
    """Returns the passage's best sentences, or its first ones if none holds a word of the query."""
    blocks = [block for block in passage.blocks if not block.is_header] or passage.blocks
    snippets = [each for block in blocks for each in _snippets_of(passage, block)]
    words = list(words) or content_words(query)
    held = [words_found_in(words, each.labelled) for each in snippets]
    # A word that every sentence has says little about which of them to pick.
    weights = {word: 1 + 1 / max(1, sum(word in each for each in held)) for word in words}
    wants_definition = len(words) <= 2 or bool(ASKS_DEFINITION.search(query))
    scored = []
    for snippet, found in zip(snippets, held, strict=True):
        score = sum(weights[word] for word in found)
        if wants_definition and _defines(snippet.quote, found):
            score *= 1.8
        if _NEEDS_A_NEIGHBOUR.search(snippet.quote):
            score /= 2
        if score:
            scored.append((score, snippet))
    scored.sort(key=lambda pair: -pair[0])
    best = (
        [snippet for _score, snippet in scored]
        or snippets
        or [Snippet(0, passage.text, passage.text)]
    )
    # An item is shown in front of those nested in it, so alone it would add nothing.
    leading = [each.labelled for each in best[: limit + 1]]
    prefixes = (each.labelled.rstrip(":.") + PATH_SEPARATOR for each in best)
    is_shown = (any(text.startswith(prefix) for text in leading) for prefix in prefixes)
    return [each for each, shown in zip(best, is_shown, strict=True) if not shown][:limit]


def _snippets_of(passage: Passage, block: Block) -> Iterator[Snippet]:
    start, end = block.span
    written, above = passage.text[start:end], block.subject[len(passage.subject) :]
    if block.kind == Kind.ROW:
        cells = (": ".join(filter(None, [c.header, c.text])) for c in block.cells if c.text)
        parts = [(written, " · ".join(cells))]
    elif block.kind == Kind.QUESTION:
        # Alone, an option would pass for a fact.
        label = _("Exam question: %(stem)s") % {"stem": block.text}
        parts = [(block.text if block.text in written else written, label)]
    elif block.kind == Kind.PAIR:
        parts = [(written.strip(), f"{block.text} – {text_of(block.answer)}")]
    else:
        parts = [(block.text[a:b],) * 2 for a, b in sentence_spans(block.text)]
    for quote, shown in parts:
        yield Snippet(start + written.find(quote), quote, PATH_SEPARATOR.join([*above, shown]))


def _defines(sentence: str, words: list[QueryWord]) -> bool:
    """Tells whether the words are what the sentence explains: "X to …", or "… is called X"."""
    folded = re.sub(r"\([^()]*\)", "", fold(sentence))
    if link := _DEFINES.search(folded):
        subject = folded[: link.start()]
        others = [
            each
            for each in content_words(subject, or_small_words=False)
            if not words_found_in(words, each.text)
        ]
        if words_found_in(words, subject) == words and not others:
            return True
    if naming := _NAMES.search(folded):
        name = words_of(folded[naming.end() :])[: len(words) + _WORDS_BEFORE_A_NAME]
        return words_found_in(words, " ".join(name)) == words
    return False
