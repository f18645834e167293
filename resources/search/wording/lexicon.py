"""The words of a corpus, by which a misspelt word is matched to one that is there."""

import re
from collections import defaultdict
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from resources.search.wording.clinical import Thesaurus, is_form_of, keeps_its_parts, thesaurus_of
from resources.text.words import FOLDED_STOP_WORDS, PREFIX_LETTERS, stem_of, stems_of
from wolfmed.text import fold

# In shorter words, one letter more or less nearly always makes another word.
MIN_LETTERS = 5
_MIN_LETTERS_FOR_TWO_SLIPS = 9
_MIN_STEM_FOR_A_SLIP = 7
_MAX_FORMS = 4
# With its lists and tables built, for each character of its words, roughly.
_BYTES_A_CHARACTER = 25
# Latin and English spellings, as Polish writes them.
_SPELLINGS = [
    (re.compile(spelling, re.M), sound)
    for spelling, sound in (
        ("ph", "f"),
        ("(?<=[tr])h", ""),
        ("qu", "kw"),
        ("x", "ks"),
        ("v", "w"),
        ("y", "i"),
        ("[ao]e", "e"),
        ("c(?![eihz])", "k"),
        ("ch", "h"),
        (r"(\w)\1", r"\1"),
        ("(?<=[aeiou])s(?=[aeiou])", "z"),
        ("um$", ""),
    )
]
# First letters that those spellings exchange.
_INITIALS = str.maketrans("cqxhfvy", "kkkkpwi")


def _sounds(folded_lines: str) -> list[str]:
    for spelling, sound in _SPELLINGS:
        folded_lines = spelling.sub(sound, folded_lines)
    return folded_lines.split("\n")


class _Initial:
    """The words that start with one sound."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        lines = fold("\n".join(words))
        self.folded = lines.split("\n") if words else []
        self.sounds = _sounds(lines) if words else []
        self.stems = stems_of(self.sounds, "pl")
        self.by_stem: dict[str, list[int]] = defaultdict(list)
        self.by_start: dict[str, list[int]] = defaultdict(list)
        for at, stem in enumerate(self.stems):
            self.by_start[self.folded[at][:PREFIX_LETTERS]].append(at)
            self.by_stem[stem].append(at)


class Lexicon:
    """Takes the lines that `Postings` stores. Each of its tables is built when first needed."""

    def __init__(self, words: str, abbreviations: str) -> None:
        self._words, self._abbreviations = words, abbreviations
        self._initials: dict[str, _Initial] = {}
        # A room's documents share most of their words.
        self.nbytes = len(words) + min(len(words), 10**6) * _BYTES_A_CHARACTER

    @cached_property
    def abbreviations(self) -> Thesaurus:
        pairs = (line.split("\t") for line in dict.fromkeys(self._abbreviations.splitlines()))
        return thesaurus_of(pair for pair in pairs if fold(pair[0]) not in FOLDED_STOP_WORDS)

    def spellings(self, word: str) -> list[str]:
        """Returns the folded word as Latin, English or Polish spells it here, if that differs."""
        (stem,) = stems_of(_sounds(word), "pl")
        if len(stem) < MIN_LETTERS:
            return []
        group = self._group(word)
        return _distinct([group.words[at] for at in group.by_stem.get(stem, ())], word)

    def relatives(self, word: str) -> list[str]:
        """Returns the forms of the folded word that its stem does not find."""
        group = self._group(word)
        alike = group.by_start.get(word[:PREFIX_LETTERS], ())
        return _distinct([group.words[n] for n in alike if is_form_of(word, group.folded[n])], word)

    def nearest(self, word: str) -> tuple[list[str], int]:
        """Returns the words that the fewest slips turn into the folded one, and that number."""
        group, (sound,) = self._group(word), _sounds(word)
        limit = 2 if len(word) >= _MIN_LETTERS_FOR_TWO_SLIPS else 1
        found = process.extract(sound, group.sounds, scorer=OSA.distance, score_cutoff=limit)
        if len(stem := stem_of(sound, "pl")) >= _MIN_STEM_FOR_A_SLIP:
            found += process.extract(stem, group.stems, scorer=OSA.distance, score_cutoff=1)
        near = [(int(n), at) for _, n, at in found if keeps_its_parts(word, group.folded[at])]
        fewest = min((slips for slips, _at in near), default=0)
        return _distinct([group.words[at] for slips, at in near if slips == fewest], word), fewest

    @cached_property
    def _by_first_letter(self) -> dict[str, list[str]]:
        words: dict[str, list[str]] = defaultdict(list)
        for word in dict.fromkeys(self._words.split()):
            words[word[0]].append(word)
        return words

    def _group(self, word: str) -> _Initial:
        initial = word[0].translate(_INITIALS)
        if initial not in self._initials:
            lists = self._by_first_letter.items()
            words = [
                w for c, some in lists if fold(c).translate(_INITIALS) == initial for w in some
            ]
            self._initials[initial] = _Initial(words)
        return self._initials[initial]


def _distinct(words: list[str], typed: str) -> list[str]:
    """Returns one word for each stem other than the typed word's, the most like it first."""
    by_stem: dict[str, str] = {}
    for word in sorted(words, key=lambda each: OSA.distance(typed, fold(each))):
        by_stem.setdefault(stem_of(word, "pl"), word)
    by_stem.pop(stem_of(typed, "pl"), None)
    return list(by_stem.values())[:_MAX_FORMS]
