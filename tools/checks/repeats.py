"""Check 3: an item does not ask again what an earlier one asked."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from resources.text.language import detect_language
from tools.checks.terms import is_stop_word, term, words

_SAME_ANSWER = 0.6
_SAME_STEM = 0.5
_SAME_SENTENCE = 0.8
# An item is compared with the latest holders of its rarest terms, so cost does not grow with size.
_PROBED_TERMS = 3
_PROBED_ITEMS = 40

# Stop words that change what is asked.
_MEANINGFUL = re.compile(
    r"nie|bez|przed|po|nad|pod|gdzie|kiedy|dlaczego|ile|dwa|not?|before|after|where|when|why"
)
# Words of the asking itself, which a rewording swaps freely.
_FILLER = re.compile(
    r"nazyw\w+|nazw[aęy]|nosi|określ\w+|mianem|oznacza|termin|pojęcie|wskaż|podaj|wynosi"
    r"|called|known|named?|term|means?|refers?"
)
# A stem like "Which is true?" or "Veins ___." is only complete with its options.
_OPEN_STEM = re.compile(
    r"\b(?:poniższ|prawdziw|fałszyw|wymienion|stwierdze|zdani[ea]\b|following|true|false|statement"
    r"|of these)|^(?:\w+\s+){0,3}\w+\s*(?::|_{2,}|…)\W*$",
    re.I,
)
# Questions alike but for one of these ask about different things.
_CONTRAST = re.compile(
    r"(?:lew|praw|gorn|doln|przedn|tyln|left|right|upper|lower|nie|not|bez|przed|po|befor|after"
    r"|mal|duz|min|max|men|women|male|femal|i{2,3}|iv|[b-h]|[<>≤≥])$"
    r"|hip[eo]|hyp[eo]|tach|brad|(?:roz)?skurcz|rozkurcz|systol|diastol|wdech|wydech|inhal|exhal"
    r"|tetnic|tetnik|zyl|arter|vein|veno|komor|przedsion|ventric|atri|superior|inferior|anterior"
    r"|posterior|wewnetrz|zewnetrz|intern|extern|doros|dziec|dziek|noworod|niemowl|adult|child|infant"
    r"|newborn|kobiet|mezczy|pierwsz|drug|trzec|first|second|third|zwieksz|zmniejsz|increas|decreas"
    r"|(?:przy)?wspolczul|(?:para)?sympath|naj|minim|maks|maxim|.*[\d+-]"
)
_NEGATIONS = frozenset(["nie", "not"])

Terms = frozenset[str]


@dataclass(frozen=True, slots=True)
class _Item:
    wording: tuple[str, ...]
    is_open: bool
    stem: Terms
    answer: Terms
    quote: Terms


class SeenItems:
    """Questions or cards met so far. For a card, pass its front and back."""

    def __init__(self) -> None:
        self._wordings: set[tuple[str, ...]] = set()
        self._exact: set[tuple[Terms, Terms]] = set()
        self._by_stem: dict[str, list[_Item]] = defaultdict(list)
        self._by_answer: dict[str, list[_Item]] = defaultdict(list)

    def add(self, stem: str, answer: str, quote: str = "") -> None:
        item = _item(stem, answer, quote)
        if not item.is_open:
            self._wordings.add(item.wording)
        self._exact.add((item.stem, item.answer))
        for stem_term in item.stem | item.quote:
            self._by_stem[stem_term].append(item)
        for answer_term in item.answer:
            self._by_answer[answer_term].append(item)

    def repeats(self, stem: str, answer: str, quote: str = "") -> bool:
        item = _item(stem, answer, quote)
        if item.wording in self._wordings or (item.stem, item.answer) in self._exact:
            return True
        return any(_is_rewording(item, other) for other in self._neighbours(item))

    def _neighbours(self, item: _Item) -> Iterator[_Item]:
        probes = ((self._by_answer, item.answer), (self._by_stem, item.stem | item.quote))
        for index, terms in probes:
            holders = sorted((index[each] for each in sorted(terms) if each in index), key=len)
            for items in holders[:_PROBED_TERMS]:
                yield from items[-_PROBED_ITEMS:]


def _item(stem: str, answer: str, quote: str) -> _Item:
    language = detect_language(f"{stem} {answer}")
    asked = _terms(stem, language)
    return _Item(
        # Prepositions stay in the wording: "z komory" and "do komory" are different questions.
        wording=tuple(term(word, language) for word in words(stem)),
        is_open=not asked or bool(_OPEN_STEM.search(stem)),
        stem=asked,
        answer=_terms(answer, language) or frozenset(words(answer)),
        quote=_terms(quote, detect_language(quote)),
    )


def _terms(text: str, language: str) -> Terms:
    return frozenset(
        term(word, language)
        for word in words(text)
        if _MEANINGFUL.fullmatch(word)
        or not (is_stop_word(word, language) or _FILLER.fullmatch(word))
    )


def _is_rewording(one: _Item, other: _Item) -> bool:
    if one.answer.isdisjoint(other.answer) or not _same_answer(one, other):
        return False
    if _contrast(one.stem, other.stem):
        return False
    shared_quote = len(one.quote & other.quote)
    if shared_quote and shared_quote >= _SAME_SENTENCE * min(len(one.quote), len(other.quote)):
        return not _contrast(one.quote, other.quote)
    # Many things number three, so a shared quantity needs a stem that swaps no term.
    is_quantity = any(each[0].isdigit() for each in one.answer)
    if is_quantity and one.stem - other.stem and other.stem - one.stem:
        return False
    return _overlap(one.stem, other.stem) >= _SAME_STEM


def _same_answer(one: _Item, other: _Item) -> bool:
    # "Which valve?" is answered as well by "mitral" as by "the mitral valve".
    asked = one.stem & other.stem
    first, second = one.answer - asked or one.answer, other.answer - asked or other.answer
    return _overlap(first, second) >= _SAME_ANSWER and not _contrast(first, second)


def _contrast(first: Terms, second: Terms) -> bool:
    if (first ^ second) & _NEGATIONS:
        return True
    return all(any(map(_CONTRAST.match, own)) for own in (first - second, second - first))


def _overlap(first: Terms, second: Terms) -> float:
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared) if shared else 0.0
