"""A hit as the search page shows it."""

from dataclasses import dataclass

from resources.citations.citation import Citation
from resources.search.finding import Hit
from resources.search.query import QueryWord, words_found_in
from resources.search.snippets import best_snippets
from resources.text.words import FOLDED_STOP_WORDS, PREFIX_LETTERS, WORD, is_same_word
from wolfmed.text import fold

_MAX_SENTENCES = 2
_MAX_SNIPPET_CHARS = 420
_CHARS_BEFORE_A_MATCH = 120

# Text, and whether it is highlighted.
Fragment = tuple[str, bool]


@dataclass(frozen=True)
class Result:
    citation: Citation
    fragments: list[Fragment]


def result_of(query: str, words: list[QueryWord], hit: Hit) -> Result:
    passage = hit.passage
    snippets = best_snippets(query, passage, _MAX_SENTENCES, words)
    citation = Citation.of(passage, snippets[0].quote)
    if sum(len(each.labelled) for each in snippets) > _MAX_SNIPPET_CHARS:
        snippets = snippets[:1]
    text = " … ".join(" ".join(each.labelled.split()) for each in sorted(snippets))
    return Result(citation, _fragments(text, words))


def _fragments(text: str, words: list[QueryWord]) -> list[Fragment]:
    held = words_found_in(words, text)
    marks = [
        match.span()
        for match in WORD.finditer(text)
        if any(_matches(word, fold(match[0]), is_held=word in held) for word in words)
    ]
    start, end = _shown_span(text, marks[0][0] if marks else 0)
    fragments = [("… ", False)] if start else []
    for left, right in marks:
        if right <= end:
            fragments += [(text[start:left], False), (text[left:right], True)]
            start = right
    return [*fragments, (text[start:end] + (" …" if end < len(text) else ""), False)]


def _matches(word: QueryWord, other: str, *, is_held: bool) -> bool:
    # A word that is only half typed shows what it may become.
    is_start = not is_held and len(word.text) >= PREFIX_LETTERS and other.startswith(word.text)
    names = (name for name in word.names if is_held and "." not in name)
    parts = (part for name in names for part in WORD.findall(name) if part not in FOLDED_STOP_WORDS)
    return is_start or any(is_same_word(part, other) for part in (word.text, *parts))


def _shown_span(text: str, first_match: int) -> tuple[int, int]:
    """Returns the part of a long text to show, cut between words."""
    if len(text) <= _MAX_SNIPPET_CHARS:
        return 0, len(text)
    start = text.rfind(" ", 0, max(0, first_match - _CHARS_BEFORE_A_MATCH)) + 1
    end = text.find(" ", start + _MAX_SNIPPET_CHARS)
    return start, len(text) if end < 0 else end
