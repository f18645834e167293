"""Reads stacked fractions and roots from their bars. Flat, 1½ would read as "1 12"."""

import re
from bisect import bisect
from itertools import groupby

from resources.extraction.characters.scripts import fraction, grouped, lowered, raised
from resources.extraction.pdf.page.glyphs import BLANKS, Glyphs
from resources.extraction.pdf.shapes import Rule

_MAX_BARS = 200
_MAX_PART_LENGTH = 60
_WORD = re.compile(r"[^\W\d_]{4}")
_ROOTS = {"3": "∛", "4": "∜"}


class _Stacker:
    def __init__(self, glyphs: Glyphs, edits: dict[int, str]) -> None:
        self.glyphs, self.edits = glyphs, edits
        self.inked = [index for index, sign in enumerate(glyphs.text) if sign not in BLANKS]
        self.origins = [glyphs.origin(index) for index in self.inked]
        # Where the next character is lower: each place where a numerator may end.
        self.drops = sorted(
            (self.origins[at][1], at)
            for at in range(len(self.inked) - 1)
            if self.origins[at + 1][1] - self.origins[at][1] > 3
        )

    def read_fraction(self, bar: Rule) -> bool:
        near = slice(*(bisect(self.drops, (bar.position + step, 0)) for step in (-40, 0)))
        for _, at in reversed(self.drops[near]):
            size = self.glyphs.size(self.inked[at])
            above = self._part(at, -1, bar, bar.position - 1.1 * size, bar.position + 0.1)
            below = self._part(at + 1, 1, bar, bar.position + 0.3 * size, bar.position + 1.6 * size)
            if above and below and self._is_fraction(bar, above, below, size):
                before = self._text(range(max(above.start - 1, 0), above.start))
                text = fraction(self._text(above), self._text(below), before=before)
                both = range(above.start, below.stop)
                baseline = self._line_beside(bar, both, size) or bar.position + 0.28 * size
                self._replace(both, text, bar, baseline)
                if before.isdigit() and abs(baseline - self.origins[both.start - 1][1]) < 2:
                    self._close_up(both.start, baseline)
                return True
        return False

    def read_root(self, bar: Rule, signs: list[int]) -> bool:
        for at in signs:
            index, (left, y) = self.inked[at], self.origins[at]
            size, right = self.glyphs.size(index), self.glyphs.right(index)
            is_over = (left + right) / 2 < bar.start < right + 0.4 * size
            if not is_over or abs(y - bar.position) > 2 * size:
                continue
            if under := self._part(at + 1, 1, bar, bar.position, bar.position + 2.2 * size):
                # The degree is drawn over the sign, before it or after all the rest.
                degrees = [
                    each
                    for each in (at - 1, under.stop)
                    if 0 <= each < len(self.inked)
                    and left - 0.1 * size < self.glyphs.middle(self.inked[each]) < right
                    and 0 < self.origins[each][1] - bar.position + 0.3 * size < size
                    and self.glyphs.size(self.inked[each]) < 0.85 * size
                ][:1]
                degree = "".join(self._text(range(each, each + 1)) for each in degrees)
                root = _ROOTS.get(degree) or f"{degree and raised(degree)}√"
                whole = range(min([at, *degrees]), max([under[-1], *degrees]) + 1)
                baseline = max(self.origins[each][1] for each in under)
                text = root + grouped(self._text(under))
                self._replace(whole, text, bar._replace(start=left), baseline)
                return True
        return False

    def _part(self, at: int, step: int, bar: Rule, top: float, bottom: float) -> range:
        """Returns the characters from `at` on, in that direction, that stand along the bar."""
        end = at
        while 0 <= end < len(self.inked) and abs(end - at) <= _MAX_PART_LENGTH:
            x, y = self.origins[end]
            if not (bar.start - 1 < x < bar.end - 0.5 and top < y < bottom):
                break
            end += step
        return range(at, end) if step > 0 else range(end + 1, at + 1)

    def _is_fraction(self, bar: Rule, above: range, below: range, size: float) -> bool:
        """Tells a fraction from an underlined line, or a ruled cell, with another below it."""
        extents = [
            (self.origins[part[0]][0], self.glyphs.right(self.inked[part[-1]]))
            for part in (above, below)
        ]
        if any(abs(left + right - bar.start - bar.end) > 0.7 * size for left, right in extents):
            return False
        if bar.end - bar.start - max(right - left for left, right in extents) > 1.2 * size:
            return False
        if self._line_beside(bar, range(above.start, below.stop), size):
            return True
        is_clear = bar.position - self.origins[above[-1]][1] > 0.2 * size
        return is_clear and not _WORD.search(self._text(above) + " " + self._text(below))

    def _line_beside(self, bar: Rule, own: range, size: float) -> float | None:
        """Returns the baseline of the text that the bar is set in, if it has a neighbour."""
        for at in (own.start - 1, own.stop):
            if 0 <= at < len(self.inked):
                x, y = self.origins[at]
                is_near = bar.start - 2 * size < x < bar.end + 1.5 * size
                if is_near and 0.05 * size < y - bar.position < 0.7 * size:
                    return y
        return None

    def _text(self, part: range) -> str:
        if not part:
            return ""
        largest = max(part, key=lambda at: round(self.glyphs.size(self.inked[at])))
        baseline, size = self.origins[largest][1], self.glyphs.size(self.inked[largest])

        def shift(at: int) -> int:
            rise = (baseline - self.origins[at][1]) / size
            return (rise > 0.18) - (rise < -0.06)

        pieces = []
        for direction, group in groupby(part, key=shift):
            piece = "".join(self._spaced(at, at > part.start, size) for at in group)
            pieces.append(piece if not direction else (raised if direction > 0 else lowered)(piece))
        return "".join(pieces)

    def _spaced(self, at: int, may_space: bool, size: float) -> str:
        index = self.inked[at]
        is_apart = may_space and self.glyphs.gap(self.inked[at - 1], index) > 0.15 * size
        return " " * is_apart + self.edits.get(index, self.glyphs.text[index])

    def _close_up(self, at: int, baseline: float) -> None:
        """Joins a fraction to the whole number before it."""
        whole, index = self.inked[at - 1], self.inked[at]
        if self.glyphs.gap(whole, index) < 0.6 * self.glyphs.size(whole):
            between, edge = range(whole + 1, index), self.glyphs.right(whole)
            self.edits.update(dict.fromkeys(between, ""))
            self.glyphs.move_to_line(between, edge, edge, baseline)

    def _replace(self, own: range, text: str, bar: Rule, baseline: float) -> None:
        indexes = range(self.inked[own.start], self.inked[own[-1]] + 1)
        self.edits.update(dict.fromkeys(indexes, ""))
        self.edits[indexes.start] = text
        self.glyphs.move_to_line(indexes, bar.start, bar.end, baseline)
        self.origins[own.start : own.stop] = [(bar.start, baseline)] * len(own)


def read_fractions(glyphs: Glyphs, bars: list[Rule], edits: dict[int, str]) -> list[Rule]:
    """Puts each fraction and root on its line through `edits`, and returns the other bars."""
    short = [bar for bar in bars if bar.end - bar.start < 0.6 * glyphs.frame.width]
    if not short:
        return bars
    stacker = _Stacker(glyphs, edits)
    roots = [at for at, i in enumerate(stacker.inked) if edits.get(i, glyphs.text[i]) == "√"]
    # The shortest first, so that a root in a denominator is read before its fraction.
    short.sort(key=lambda bar: bar.end - bar.start)
    used = {b for b in short[:_MAX_BARS] if stacker.read_root(b, roots) or stacker.read_fraction(b)}
    return [bar for bar in bars if bar not in used]
