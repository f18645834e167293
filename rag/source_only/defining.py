"""Finds the sentence that answers "Co to jest X?" or "What is X?"."""

import re
from collections.abc import Iterable

from resources.passages import Passage
from resources.search.query import QueryWord, content_words
from resources.text.lists import MARKER
from resources.text.requests import ASKS_DEFINITION
from resources.text.sentences import sentence_spans
from resources.text.words import is_same_word
from tools.source_only.language.wording import GAP, GLOSS, stands_alone, without_emphasis
from wolfmed.text import fold

_ASKS = re.compile(rf"{ASKS_DEFINITION.pattern} (?P<term>[^?.,;]+)", re.I)
_MAX_TERM_WORDS = 4
# "This quantity is called…" points back within its first words.
_POINTING_WORDS = 3
_PRAISE = re.compile(rf"{GAP} (?:\S+ ){{1,2}}(?:główn|ważn|kluczow|jed\w+ z|one of|important)")
_OPENS = rf"^(?:{MARKER})?(?:(?:the|an?) )?{GAP}(?: \([^()]*\))*"
# The surest first.
_WORDINGS = [
    re.compile(wording, re.I)
    for wording in (
        rf"{_OPENS}(?:(?: [–—-])? (?:to|oznacza|polega|refers? to|(?:is|are) (?:an?|the|defined))"
        r"| [–—=-]|:) ",
        rf"\b(?:nazywa\w+(?: się| jest)?|zwan\w+|mianem|called|known as|referred to as|termed) "
        rf"(?:(?:the|an?) )?{GAP}(?:[,.;]| \(| or | lub )|{_OPENS} (?:nazywamy|określa się)",
        rf"{GAP}(?: \([^()]*\))?, (?:an?|czyli) \w|{_OPENS} (?:jest|są) (?:\w+ )?\w+(?:em|ą|ami)\b",
        rf"{_OPENS}(?:, | (?:jest|są|is|are) (?!not ))|\bis the {GAP}[,.]",
    )
]


def asked_term(query: str) -> str:
    """Empty unless the query asks what something is."""
    asked = _ASKS.search(query)
    return asked["term"] if asked and len(content_words(asked["term"])) <= _MAX_TERM_WORDS else ""


def definition_of(term: str, passages: Iterable[Passage]) -> tuple[Passage, str] | None:
    """Verbatim. One that leans on the sentence before it comes with that sentence."""
    words = content_words(term)
    found: list[tuple[float, Passage, str]] = []
    for passage in passages:
        spans = sentence_spans(passage.text)
        for place, (start, end) in enumerate(spans):
            gapped = _gapped(without_emphasis(passage.text[start:end]), words)
            if (rank := _rank(gapped)) is None:
                continue
            opening = " ".join(gapped.partition(GAP)[0].split()[:_POINTING_WORDS])
            if not stands_alone(opening, "en" if passage.language == "en" else "pl"):
                rank += 0.4
                start = spans[max(0, place - 1)][0]
            found.append((rank, passage, passage.text[start:end].removeprefix("- ")))
    return min(found, key=lambda each: each[0])[1:] if found else None


def _gapped(sentence: str, words: list[QueryWord]) -> str:
    tokens = list(re.finditer(r"[^\W_]+", sentence))
    for first in range(len(tokens) - len(words) + 1 if words else 0):
        run = tokens[first : first + len(words)]
        if all(
            is_same_word(word.text, fold(token[0])) for word, token in zip(words, run, strict=True)
        ):
            return f"{sentence[: run[0].start()]}{GAP}{sentence[run[-1].end() :]}"
    return ""


def _rank(gapped: str) -> float | None:
    """Lower is surer. An author gives a term's foreign name where it is first explained."""
    if not gapped or gapped.endswith("?"):
        return None
    is_glossed = bool(GLOSS.match(gapped.partition(GAP)[2]))
    plain = GLOSS.sub("", gapped)
    rank = next((n for n, wording in enumerate(_WORDINGS) if wording.search(plain)), None)
    if rank is None:
        return len(_WORDINGS) if is_glossed else None
    return rank - 0.5 * is_glossed + 2 * bool(_PRAISE.search(plain))
