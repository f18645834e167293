"""Chooses what to show around a match: a short section, a whole list, or a table's rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rag.source_only.lines import Line
from rag.source_only.matching import Match, Spot
from resources.blocks.model import Kind
from resources.search.query import words_found_in
from resources.text.sentences import sentence_spans

# A longer section is shown whole only if its heading is what was asked for.
MAX_SHORT_SECTION_CHARS = 700
_CHARS_A_LINE = 8


@dataclass(frozen=True)
class Excerpt:
    lines: list[Line]
    # Whether the list or section goes on past the last line.
    is_cut: bool


def excerpt_of(match: Match, lines: list[Line], max_chars: int) -> Excerpt | None:
    """Returns the lines to show with their marks, or None if the match cannot be shown whole."""
    own = [line for line in lines if line.passage is match.passage]
    spots = [spot for spot in match.spots if _is_shown(own[spot.block], spot)]
    if not spots:
        return None
    focus = list(dict.fromkeys(own[spot.block] for spot in spots))
    for spot in spots:
        if spot.is_definition or spot.own:
            _mark(own[spot.block], spot)
    for line, words in zip(own, match.own, strict=True):
        if words and line.is_text and not line.marks and {*focus} & {*_under(lines, line)}:
            line.marks = [line.shown]
    is_marked = any(line.marks or line.marked_cells for line in own)
    chosen: list[Line] = []
    is_cut = False
    for line in focus:
        if line in chosen:
            continue
        groups = _groups(lines, line, is_marked=is_marked)
        fitting = (each for each in groups if _size({*chosen, *each}) <= max_chars)
        if group := next(fitting, None):
            chosen += group
        else:
            chosen, is_cut = chosen or _beginning(lines, line, max_chars, is_marked), True
    chosen = _with_other_halves(lines, set(chosen))
    chosen = [line for line in chosen if line.size and not line.block.is_header]
    marked = [line for line in chosen if line.marks or line.marked_cells]
    cited = {*marked, *(each for line in marked for each in _under(lines, line))}
    for line in chosen:
        line.is_cited = line in cited or not marked
    return Excerpt(chosen, is_cut) if chosen else None


def _is_shown(line: Line, spot: Spot) -> bool:
    if not line.is_text:
        return True
    if spot.span:
        return line.shown[0] <= spot.span[0] and spot.span[1] <= line.shown[1]
    shown = line.block.text[slice(*line.shown)]
    return bool(shown) and len(words_found_in(list(spot.own), shown)) == len(spot.own)


def _mark(line: Line, spot: Spot) -> None:
    if not line.block.cells:
        line.marks.append(spot.span or line.shown)
        return
    words, cells = list(spot.own), list(enumerate(line.block.cells))
    by_header = {
        at for at, cell in cells if at and cell.text and words_found_in(words, cell.header)
    }
    line.marked_cells = by_header | {at for at, cell in cells if words_found_in(words, cell.text)}


def _groups(lines: list[Line], line: Line, *, is_marked: bool) -> Iterator[list[Line]]:
    """Yields the wholes that the line is part of, the widest first."""
    subject = line.block.subject
    if line.block.kind == Kind.QUESTION or (line.block.cells and is_marked):
        yield [line]
        return
    for depth in range(len(line.passage.subject), len(subject) + 1):
        group = _section(lines, line, subject[:depth], with_subsections=not is_marked)
        is_list = depth > len(line.passage.subject)
        if is_list or not is_marked or _size(group) <= MAX_SHORT_SECTION_CHARS:
            yield group
    if not is_marked:
        yield _section(lines, line, subject, with_subsections=False)
        return
    if line.block.kind == Kind.ITEM:
        items = _around(lines, line, lambda e: e.is_under(subject) and e.block.kind == Kind.ITEM)
        yield _with_lead_in(lines, items)
    yield [line, *_under(lines, line)]


def _section(
    lines: list[Line], line: Line, subject: tuple[str, ...], *, with_subsections: bool
) -> list[Line]:
    def belongs(other: Line) -> bool:
        passage = other.passage
        if not other.is_under(subject) or passage.is_prose != line.passage.is_prose:
            return False
        if passage.page != line.passage.page and not subject:
            return False
        # A passage that starts inside a list has that list's lead-in in its subject.
        is_same_section = passage.subject == line.passage.subject[: len(passage.subject)]
        return with_subsections or is_same_section or len(subject) >= len(passage.subject)

    return _with_lead_in(lines, _around(lines, line, belongs))


def _around(lines: list[Line], line: Line, belongs: Callable[[Line], bool]) -> list[Line]:
    start, end = line.number, line.number + 1
    while start and belongs(lines[start - 1]):
        start -= 1
    while end < len(lines) and belongs(lines[end]):
        end += 1
    return lines[start:end]


def _with_lead_in(lines: list[Line], group: list[Line]) -> list[Line]:
    above = lines[max(0, group[0].number - 1)]
    return [above, *group] if group[0].opens_under(above) else group


def _under(lines: list[Line], line: Line) -> list[Line]:
    """Returns the lines that this one leads in to."""
    following = lines[line.number + 1 : line.number + 2]
    if not following or not following[0].opens_under(line):
        return []
    return _around(lines, following[0], lambda each: each.is_under(following[0].block.subject))


def _beginning(lines: list[Line], line: Line, max_chars: int, is_marked: bool) -> list[Line]:
    """Returns as much as fits from the line on, which is at least its marked sentences."""
    if line.is_text and line.size > max_chars:
        start, end = min(line.marks, default=(line.shown[0],) * 2)
        line.marks = [(start, end)] if line.marks else []
        spans = sentence_spans(line.block.text[: line.shown[1]])
        # The sentence before may name what this one is about.
        start = max([a for a, _b in spans if line.shown[0] <= a < start], default=start)
        ends = [b for _a, b in spans if b > start and b >= end]
        line.shown = (start, max([b for b in ends if b - start <= max_chars], default=ends[0]))
        return [line]
    section = _section(lines, line, line.block.subject, with_subsections=False)
    kept = [line] if is_marked else [each for each in section if each.number <= line.number]
    kept = kept if _size(kept) <= max_chars else [line]
    for each in section:
        if each.number > line.number:
            if _size([*kept, each]) > max_chars:
                break
            kept.append(each)
    return kept


def _with_other_halves(lines: list[Line], chosen: set[Line]) -> list[Line]:
    """Adds the rest of each sentence that a page break cuts, and returns the lines in order."""
    for line in (each for each in lines if each.continues):
        above = lines[line.number - 1]
        opening, ending = sentence_spans(above.block.text)[-1], sentence_spans(line.block.text)[0]
        has_opening = above in chosen and above.shown[1] >= opening[1]
        has_ending = line in chosen and line.shown[0] == 0
        if has_opening and line not in chosen:
            line.shown = ending
        elif has_ending and above not in chosen:
            above.shown = opening
        if has_opening or has_ending:
            chosen |= {above, line}
            if any(b >= opening[1] for _a, b in above.marks) or any(not a for a, _b in line.marks):
                above.marks.append(opening)
                line.marks.append(ending)
    return sorted(chosen, key=lambda each: each.number)


def _size(lines: set[Line] | list[Line]) -> int:
    return sum(line.size + _CHARS_A_LINE for line in lines)
