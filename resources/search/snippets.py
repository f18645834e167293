"""The parts of a passage that answer a question."""

import re
from typing import NamedTuple

from resources.passages import Passage
from resources.search.query import QueryWord, content_words, words_found_in
from resources.text.lists import MARKER, PATH_SEPARATOR, name_of, parents_at
from resources.text.requests import ASKS_DEFINITION
from resources.text.sentences import sentence_spans
from resources.text.tables import is_rule
from resources.text.words import words_of
from wolfmed.text import fold

_MARKS = re.compile(rf"\A(?:{MARKER}|(?:>(?!\s*\d)|#{{1,6}})\s+)")
_DEFINES = re.compile(
    r"\s(?:to|jest|sa|oznacza|polega|nazywamy|nazywa sie|is|are|means|refers to|[-–—])\s|:\s"
)
_NAMES = re.compile(r"\b(?:nazywa\w*|zwan\w+|okresla\w*|called|known as|termed)\b")
_WORDS_BEFORE_A_NAME = 3
# A question, a list's lead-in and a sentence that points back say little when quoted alone.
_NEEDS_A_NEIGHBOUR = re.compile(
    r"[?:]\Z|\A(?:Oba|Obie|Ten|Ta|Te|Tego|Tej|Tych|Tak[aie]e?|Both|This|These|Such|They) "
)


class Excerpt(NamedTuple):
    start: int
    # Verbatim.
    text: str
    # The list items that it is nested in, outermost first.
    parents: tuple[str, ...]

    @property
    def labelled(self) -> str:
        return PATH_SEPARATOR.join([*self.parents, self.text])


def best_sentences(query: str, passage: Passage, limit: int) -> list[str]:
    return [each.text for each in best_excerpts(query, passage, limit)]


def best_excerpts(query: str, passage: Passage, limit: int) -> list[Excerpt]:
    """Returns the passage's best sentences, or its first ones if none holds a word of the query."""
    spans = sentence_spans(passage.text)
    # A table's column names and the rule under them state nothing.
    rules = [at for at, span in enumerate(spans) if is_rule(passage.text[slice(*span)])]
    spans = [span for at, span in enumerate(spans) if not {at, at + 1} & {*rules}] or spans
    excerpts = [excerpt_at(passage, *span) for span in spans]
    words = content_words(query)
    held = [words_found_in(words, each.labelled) for each in excerpts]
    # A word that every sentence has says little about which of them to pick.
    weights = {word: 1 + 1 / max(1, sum(word in each for each in held)) for word in words}
    wants_definition = len(words) <= 2 or bool(ASKS_DEFINITION.search(query))
    scored = []
    for excerpt, found in zip(excerpts, held, strict=True):
        sentence = excerpt.text
        score = sum(weights[word] for word in found)
        if wants_definition and _defines(sentence, found):
            score *= 1.8
        if _NEEDS_A_NEIGHBOUR.search(sentence):
            score /= 2
        if score:
            scored.append((score, excerpt))
    scored.sort(key=lambda pair: -pair[0])
    best = [excerpt for _, excerpt in scored] or excerpts
    # An item is shown in front of those nested in it, so alone it would add nothing.
    leading = best[: limit + 1]
    shown = {
        e.parents[: n + 1] for e in leading for n, name in enumerate(e.parents) if name[-1:] != "…"
    }
    return [each for each in best if (*each.parents, name_of(each.text)) not in shown][:limit]


def excerpt_at(passage: Passage, start: int, end: int) -> Excerpt:
    # A passage that starts inside a list has the items above it in its heading.
    is_inside = passage.text[0].isspace() and passage.heading
    names = passage.heading.split(PATH_SEPARATOR) if is_inside else []
    names += map(name_of, parents_at(passage.text, start))
    return Excerpt(start, _MARKS.sub("", passage.text[start:end]), tuple(names))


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
