"""The parts of a passage that answer a question."""

import re

from resources.index.terms import words_of
from resources.passages import Passage
from resources.search.query import QueryWord, content_words, held_words
from resources.sentences import sentence_spans
from wolfmed.text import fold

_MARKS = re.compile(r"\A(?:[-*+•>]|#{1,6}|\d{1,3}[.)])\s+")
# A Markdown table's column names and the rule under them state nothing.
_TABLE_HEAD = re.compile(r"^(?:\|.*\n)?\|(?: *:?-{3,}:? *\|)+[ \t]*$", re.M)
_ASKS_DEFINITION = re.compile(
    r"\b(?:co to|czym (?:jest|sa)|co (?:oznacza|znaczy)|z?defini\w+|na czym polega"
    r"|what(?: is| are|'s)|meaning of)\b"
)
_DEFINES = re.compile(
    r"\s(?:to|jest|sa|oznacza|polega|nazywamy|nazywa sie|is|are|means|refers to|[-–—])\s|:\s"
)
_NAMES = re.compile(r"\b(?:nazywa\w*|zwan\w+|okresla\w*|called|known as|termed)\b")
_WORDS_BEFORE_A_NAME = 3


def best_sentences(query: str, passage: Passage, limit: int) -> list[str]:
    """Verbatim and best first. Where only the heading or the meaning fits, the opening ones."""
    heads = [head.span() for head in _TABLE_HEAD.finditer(passage.text)]
    spans = sentence_spans(passage.text)
    spans = [span for span in spans if not any(a <= span[0] < b for a, b in heads)] or spans
    sentences = [_MARKS.sub("", passage.text[start:end]) for start, end in spans]
    words = content_words(query)
    held = [held_words(words, sentence) for sentence in sentences]
    # A word that every sentence has says little about which of them to pick.
    weights = {word: 1 + 1 / max(1, sum(word in each for each in held)) for word in words}
    wants_definition = len(words) <= 2 or bool(_ASKS_DEFINITION.search(fold(query)))
    scored = []
    for sentence, found in zip(sentences, held, strict=True):
        score = sum(weights[word] for word in found)
        if wants_definition and _defines(sentence, found):
            score *= 1.8
        if sentence.endswith("?"):
            score /= 2
        if score:
            scored.append((score, sentence))
    scored.sort(key=lambda pair: -pair[0])
    return ([sentence for _, sentence in scored] or sentences)[:limit]


def _defines(sentence: str, words: list[QueryWord]) -> bool:
    """Whether the words are what the sentence explains: "X to …", or "… is called X"."""
    folded = re.sub(r"\([^()]*\)", "", fold(sentence))
    if link := _DEFINES.search(folded):
        subject = folded[: link.start()]
        others = [
            each
            for each in content_words(subject, or_small_words=False)
            if not held_words(words, each.text)
        ]
        if held_words(words, subject) == words and not others:
            return True
    if naming := _NAMES.search(folded):
        name = words_of(folded[naming.end() :])[: len(words) + _WORDS_BEFORE_A_NAME]
        return held_words(words, " ".join(name)) == words
    return False
