"""Reads a query against a corpus: which words stand for the typed ones, and which are absent."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from resources.search.query import QueryWord, content_words
from resources.search.wording.clinical import SYNONYMS, TOKEN, is_form_of, key_of
from resources.search.wording.lexicon import MIN_LETTERS, Lexicon
from resources.text.drugs import is_drug_name
from wolfmed.text import fold

_MAX_NAME_WORDS = 6
_MAX_TOKENS = 200
_MAX_OTHER_NAMES = 10


@dataclass
class Reading:
    words: list[QueryWord] = field(default_factory=list)
    # What was searched for in place of what was typed.
    replaced: dict[str, str] = field(default_factory=dict)
    # Like a typed word, but perhaps another thing, and so not searched for.
    offered: dict[str, list[str]] = field(default_factory=dict)
    absent: list[QueryWord] = field(default_factory=list)

    @property
    def remarks(self) -> list[str]:
        """Gives the sentences that tell the student what was, and was not, searched for."""
        replaced = _("Searched for “%(found)s” in place of “%(typed)s”.")
        offered = _("“%(typed)s” was not found. Did you mean “%(found)s”?")
        return [
            *(
                replaced % {"typed": typed, "found": found}
                for typed, found in self.replaced.items()
            ),
            *(
                offered % {"typed": typed, "found": " / ".join(found)}
                for typed, found in self.offered.items()
            ),
        ]


def read_query(query: str, lexicon: Lexicon, occurs: Callable[[str], bool]) -> Reading:
    """Returns the query's words with their other names. `occurs` looks a name up in the corpus."""
    reading = Reading()
    words = content_words(query)
    tokens = TOKEN.findall(fold(query))[:_MAX_TOKENS]
    spelled = {word.text: _respelled(word, lexicon, occurs, reading) for word in words}
    unknown = {w.text for w in words if not spelled[w.text] and not occurs(w.text)}
    for word in words:
        if word.text in unknown and not _has_synonyms(word, lexicon):
            spelled[word.text] = _mended(word, lexicon, reading)
    mended = [fold(spelled[t][0]) if t in unknown and spelled[t] else t for t in tokens]
    names: dict[str, list[str]] = {word.text: [] for word in words}
    for start, end, others in _other_names(mended, lexicon):
        found = [name for name in others[:_MAX_OTHER_NAMES] if occurs(name)]
        typed = tokens[start:end]
        for token in names.keys() & typed:
            names[token] += found
        is_new = any(token in unknown and not spelled[token] for token in typed)
        if found and (is_new or (any(map(is_drug_name, found)) and not occurs(" ".join(typed)))):
            reading.replaced[" ".join(typed)] = found[0]
    for word in words:
        others = list(dict.fromkeys(map(fold, spelled[word.text] + names[word.text])))
        reading.words.append(replace(word, other_names=tuple(others)))
        if word.text in unknown and not others:
            reading.absent.append(reading.words[-1])
    return reading


def _has_synonyms(word: QueryWord, lexicon: Lexicon) -> bool:
    key = key_of([word.text])
    return key in SYNONYMS or key in lexicon.abbreviations


def _respelled(
    word: QueryWord, lexicon: Lexicon, occurs: Callable[[str], bool], reading: Reading
) -> list[str]:
    found = lexicon.spellings(word.text) if word.text.isalpha() else []
    if found and not occurs(word.text):
        reading.replaced[word.typed] = found[0]
    return found


def _mended(word: QueryWord, lexicon: Lexicon, reading: Reading) -> list[str]:
    """Returns what an unknown word must have meant. What it only may have meant is offered."""
    if len(word.text) < MIN_LETTERS or not word.text.isalpha():
        return []
    if relatives := lexicon.relatives(word.text):
        if is_drug_name(relatives[0]):
            reading.replaced[word.typed] = relatives[0]
        return relatives
    found, slips = lexicon.nearest(word.text)
    if not found:
        return []
    best = fold(found[0])
    # Drugs' names differ by a letter or two, but never by the order of their letters alone.
    may_be_another_drug = sorted(word.text) != sorted(best) and (
        is_drug_name(word.text) or (is_drug_name(best) and slips > 1)
    )
    rivals = [each for each in found[1:] if not is_form_of(best, fold(each))]
    if may_be_another_drug or rivals:
        reading.offered[word.typed] = [found[0], *rivals]
        return []
    reading.replaced[word.typed] = found[0]
    return found


def _other_names(tokens: list[str], lexicon: Lexicon) -> Iterator[tuple[int, int, list[str]]]:
    """Yields each run of tokens that has other names, with those names."""
    stems = key_of(tokens)
    for start, token in enumerate(tokens):
        for end in range(start + 1, min(start + _MAX_NAME_WORDS, len(tokens)) + 1):
            key = stems[start:end]
            if names := SYNONYMS.get(key, []) + lexicon.abbreviations.get(key, []):
                yield start, end, names
        # "B 12" is written "B12" too.
        if start and token.isdigit() and tokens[start - 1].isalpha():
            yield start - 1, start + 1, [tokens[start - 1] + token]
