"""Tells questions with options from lettered lists, and gathers each into one block."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from resources.blocks.model import Block, Kind, Option, Run, Runs, text_of
from resources.blocks.recognition.options import bullets_at, options_at, stated_keys, stressed_keys
from resources.blocks.runs import joined_lines, merged_locator

_LABEL = re.compile(r"(?:zadanie|zad\.|pytanie|pyt\.|nr|question|task) ?(\d{1,3})\b", re.I)
_OF_THE_FOLLOWING = re.compile(
    r"kt[óo]r\w+ z (?:poni[żz]|wymien|nast[ęe]p|podan)\w+|which of the following"
    r"|(?:zaznacz|wska[żz]|wybierz) (?:prawid[łl]ow|poprawn|prawdziw|fa[łl]szyw|b[łl][ęe]dn)\w+",
    re.I,
)
_EXAM_WORDS = re.compile(
    r"\b(?:zaznacz|wskaż|wskaz|wybierz|z wyj[ąa]tkiem|(?:prawid[łl]owa|poprawna) odpowied[źz]"
    rf"|{_OF_THE_FOLLOWING.pattern}|except)\b",
    re.I,
)
_CATCH_ALL = re.compile(
    r"(?:wszystkie|[żz]adn\w+) (?:z )?(?:powy[żz]|wymien|odpowied)|(?:all|none) of the above", re.I
)
_KEY_TITLE = re.compile(r"(?:klucz(?: odpowiedzi)?|odpowiedzi|answers|(?:answer )?key)\b:?", re.I)
_KEY_ENTRY = r"(\d{1,3})[ .):|–-]{0,4}([a-hA-H](?:, ?[a-hA-H])*)\b"
_KEY_ENTRIES = re.compile(rf"(?:[ ,;.)|]*{_KEY_ENTRY})+[ ,;.)|]*")
_MAX_STEM_BLOCKS = 12
_MAX_QUESTION_CHARS = 6000
# Questions of one paper have no more than this between them, such as an explanation.
_MAX_BLOCKS_BETWEEN = 3
_USUAL_OPTIONS = range(3, 7)
# By their length, how many lists in a row are a paper with no other sign of it.
_MIN_EVEN_LISTS = {3: 8, 4: 4, 5: 4}


@dataclass
class _Candidate:
    start: int
    first_option: int
    end: int
    options: list[Option]
    stem: str
    number: int | None
    # The options that each way of marking names.
    keys: list[set[int] | None]
    is_certain: bool

    @property
    def asks(self) -> bool:
        return "?" in self.stem


def find_questions(blocks: list[Block]) -> list[Block]:
    """Returns the blocks with each question as one. It has a key only if all its marks agree."""
    found = [each for series in _series(_candidates(blocks)) for each in _questions_of(series)]
    if not found:
        return blocks
    _read_key_lists(blocks, found)
    kept: list[Block] = []
    done = 0
    for each in found:
        kept += blocks[done : each.start + (blocks[each.start].kind == Kind.HEADING)]
        kept.append(_gathered(blocks, each))
        done = each.end
    return kept + blocks[done:]


def _candidates(blocks: Sequence[Block]) -> Iterator[_Candidate]:
    index, floor = 1, 0
    while index < len(blocks):
        options, end = options_at(blocks, index) if index > floor else ([], index)
        if is_bulleted := not options and index > floor:
            options, end = _bulleted_options(blocks, index)
        if not options or blocks[index - 1].kind in (Kind.ROW, Kind.CODE):
            index += 1
            continue
        start = _stem_start(blocks, floor, index)
        stem = " ".join(block.text for block in blocks[start:index])
        marked = {at for at, option in enumerate(options) if option.is_key}
        stated = stated_keys(blocks[end].text, options) if end < len(blocks) else set()
        label = _LABEL.match(stem)
        is_lettered = bool(options[0].marker)
        is_certain = bool(
            stated
            or is_bulleted
            or (marked and (is_lettered or "?" in stem))
            or _EXAM_WORDS.search(stem)
            or (is_lettered and (label or _CATCH_ALL.match(text_of(options[-1].runs))))
        )
        number = int(label[1]) if label else _number_of(blocks[start])
        keys = [marked, stated, stressed_keys(options)]
        has_inner_list = end < len(blocks) and blocks[end].level > blocks[end - 1].level
        size = len(stem) + sum(len(text_of(option.runs)) for option in options)
        floor = end + bool(stated)
        if stem and size <= _MAX_QUESTION_CHARS and (is_certain or not has_inner_list):
            yield _Candidate(start, index, floor, options, stem, number, keys, is_certain)
        index = floor


def _bulleted_options(blocks: Sequence[Block], start: int) -> tuple[list[Option], int]:
    """Returns bullets that are options. Under a question, most bullets are its answer instead."""
    stem = blocks[start - 1].text if blocks[start].kind == Kind.ITEM else ""
    options, end = bullets_at(blocks, start) if stem.endswith(("?", ":")) else ([], start)
    texts = [text_of(option.runs) for option in options]
    is_offered = texts and (
        _OF_THE_FOLLOWING.search(stem)
        or _CATCH_ALL.match(texts[-1])
        or (end < len(blocks) and stated_keys(blocks[end].text, options))
        or (stem[-1] == "?" and sum(option.is_key for option in options) == 1)
        or (stem[-1] == "?" and all(map(_is_bare_quantity, texts)))
    )
    return (options, end) if is_offered else ([], start)


def _is_bare_quantity(text: str) -> bool:
    return text[:1].isdigit() and len(text.split()) <= 2


def _stem_start(blocks: Sequence[Block], floor: int, end: int) -> int:
    """Returns where the stem starts: at "Zadanie 4", or at its number, past numbered statements."""
    first = end - 1
    while first > max(floor, end - _MAX_STEM_BLOCKS) and blocks[first].kind != Kind.HEADING:
        if _LABEL.match(blocks[first].text) or blocks[first - 1].kind in (Kind.ROW, Kind.CODE):
            break
        first -= 1
    if _LABEL.match(blocks[first].text):
        return first
    numbered = [at for at in range(first, end) if _number_of(blocks[at]) is not None]
    if not numbered or end - numbered[-1] > _MAX_BLOCKS_BETWEEN:
        return end - 1
    last = numbered[-1]
    count = _number_of(blocks[last]) or 0
    statements = range(last - count + 1, last + 1)
    is_stem = count < 2 or blocks[last].text.endswith(("?", ":")) or statements[0] <= first
    if is_stem or [_number_of(blocks[at]) for at in statements] != list(range(1, count + 1)):
        return last
    before = [at for at in numbered if 0 < statements[0] - at <= _MAX_BLOCKS_BETWEEN]
    return before[-1] if before else statements[0] - 1


def _number_of(block: Block) -> int | None:
    label = block.marker.strip("().")
    return int(label) if label.isdecimal() else None


def _series(candidates: Iterator[_Candidate]) -> list[list[_Candidate]]:
    series: list[list[_Candidate]] = []
    for each in candidates:
        if not series or each.start - series[-1][-1].end > _MAX_BLOCKS_BETWEEN:
            series.append([])
        series[-1].append(each)
    return series


def _questions_of(series: list[_Candidate]) -> Iterator[_Candidate]:
    """Judges each by its neighbours too: a paper's lists are of one length, and notes' are not."""
    size, alike = Counter(len(each.options) for each in series).most_common(1)[0]
    is_even = size in _USUAL_OPTIONS and 5 * alike >= 3 * len(series)
    telling = sum(each.is_certain or (is_even and each.asks) for each in series)
    is_paper = 10 * telling >= 3 * len(series)
    is_paper |= alike >= _MIN_EVEN_LISTS.get(size, math.inf) and 10 * alike >= 9 * len(series)
    for each in series:
        is_usual = len(each.options) in _USUAL_OPTIONS
        is_member = each.asks or each.number is not None or each.keys[0]
        if each.is_certain or (is_paper and is_usual and is_member):
            yield each


def _read_key_lists(blocks: Sequence[Block], questions: list[_Candidate]) -> None:
    """Gives the keys under "KLUCZ" to the questions since the last such list, by their numbers."""
    waiting: dict[int | None, list[_Candidate]] = {}
    starts = {each.start: each for each in questions}
    is_in_list = False
    for index, block in enumerate(blocks):
        line = f"{block.marker} {block.text}".strip()
        title = _KEY_TITLE.match(line)
        entries = line[title.end() if title else 0 :]
        if (title or is_in_list) and (not entries or _KEY_ENTRIES.fullmatch(entries)):
            is_in_list = block.is_apparatus = True
            for number, letters in re.findall(_KEY_ENTRY, entries):
                if len(numbered := waiting.get(int(number), [])) == 1:
                    numbered[0].keys.append(stated_keys(f"key {letters}", numbered[0].options))
            continue
        if is_in_list:
            waiting, is_in_list = {}, False
        if question := starts.get(index):
            waiting.setdefault(question.number, []).append(question)


def _gathered(blocks: Sequence[Block], found: _Candidate) -> Block:
    first = blocks[found.start]
    lines: list[Runs] = [
        (Run(f"{block.marker} "), *block.runs) if block.marker else block.runs
        for block in blocks[found.start + 1 : found.first_option]
    ]
    # A heading stays one, and the question under it repeats it.
    parts = blocks[found.start + (first.kind == Kind.HEADING) : found.end]
    block = parts[0]
    if block is not first:
        block.marker, block.level = "", 0
    marks = [keys for keys in found.keys if keys != set()]
    keys = marks[0] if marks and all(each == marks[0] for each in marks) else None
    block.kind, block.runs = Kind.QUESTION, joined_lines([first.runs, *lines])
    block.options = tuple(
        option._replace(is_key=at in (keys or ())) for at, option in enumerate(found.options)
    )
    if found.keys[1]:
        block.answer = parts[-1].runs
    block.locator = merged_locator(parts)
    return block
