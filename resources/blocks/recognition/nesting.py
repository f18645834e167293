"""Follows which list items and lead-ins are open, by indent and by the sequence of markers."""

from dataclasses import dataclass

from resources.text.lists import Marker

MAX_DEPTH = 9


@dataclass(slots=True)
class Opener:
    """An item, or a lead-in if it has no marker."""

    name: str
    indent: int
    marker: Marker | None = None
    ends_in_colon: bool = False
    # A bold lead-in holds all that follows, as a heading does.
    is_label: bool = False
    # How many more lines it holds that are not indented under it.
    room: float = 0
    lines_held: int = 0
    has_items: bool = False
    # Of the items before it in its list.
    most_lines_held: int = 0
    peers_have_items: bool = False


class Nesting:
    def __init__(self) -> None:
        self.open: list[Opener] = []

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([each.name for each in self.open if each.name])

    @property
    def depth(self) -> int:
        """Counts the open items. One that is struck out is never written, so it holds nothing."""
        return sum([each.marker is not None for each in self.open if each.name])

    def close_for_item(self, item: Opener, is_lower_case: bool) -> None:
        """Closes all that the item is not nested in."""
        peer = self._peer_of(item, is_lower_case)
        if peer is None:
            while self.open and not _holds_list(self.open[-1], item):
                self.open.pop()
        else:
            before = self.open[peer]
            item.most_lines_held = max(before.most_lines_held, before.lines_held)
            item.peers_have_items = before.has_items or before.peers_have_items
            del self.open[peer:]
        for each in self.open:
            each.has_items = True

    def close_for_line(self, indent: int, is_lower_case: bool, is_label: bool) -> None:
        """Closes all that a block with no marker is not nested in."""
        while self.open and not _holds_line(self.open[-1], indent, is_lower_case, is_label):
            self.open.pop()
        for each in self.open:
            each.room -= 1
            each.lines_held += indent <= each.indent

    def push(self, opener: Opener) -> None:
        self.open[MAX_DEPTH - 1 :] = [opener]

    def _peer_of(self, item: Opener, is_lower_case: bool) -> int | None:
        """Returns the place of the open item that this one follows in its list."""
        assert item.marker
        style, ordinal = item.marker.style, item.marker.ordinal
        alike = [
            (at, each, each.marker)
            for at, each in reversed(list(enumerate(self.open)))
            if each.marker and each.marker.style == style
        ]
        # Numbers are often set flush right, so a sequence counts for more than an indent.
        if before := [(at, each) for at, each, marker in alike if marker.ordinal == ordinal - 1]:
            return min(before, key=lambda pair: abs(pair[1].indent - item.indent))[0]
        for at, each, marker in alike:
            if each.indent != item.indent:
                continue
            is_innermost = each is self.open[-1]
            if ordinal == 1:
                return at if is_innermost and not each.ends_in_colon else None
            # "- Objawy:" leads into "- ból", or into another bullet, though neither is indented.
            is_other = marker.printed != item.marker.printed or is_lower_case
            if ordinal or not (each.ends_in_colon and each.name[:1].isupper() and is_other):
                if is_innermost and not ordinal and self._is_led_into(at) and not is_lower_case:
                    return at if each.name[:1].isupper() else at - 1
                return at
            return None
        return None

    def _is_led_into(self, at: int) -> bool:
        outer, inner = self.open[at - 1], self.open[at]
        is_bullet = outer.marker is not None and not outer.marker.is_ordered
        return at > 0 and is_bullet and outer.indent == inner.indent


def _holds_list(outer: Opener, item: Opener) -> bool:
    """Tells whether a list that starts with the item stands under the opener."""
    assert item.marker
    if outer.marker is None:
        return outer.is_label or not outer.has_items or item.indent > outer.indent
    if outer.indent != item.indent:
        return outer.indent < item.indent
    if outer.marker.style < item.marker.style:
        return True
    is_awaited = outer.ends_in_colon or outer.peers_have_items or outer.room > 0
    return item.marker.ordinal <= 1 and is_awaited


def _holds_line(outer: Opener, indent: int, is_lower_case: bool, is_label: bool) -> bool:
    if outer.marker:
        return indent > outer.indent or outer.room > 0
    if outer.is_label or is_label:
        return not is_label
    if indent > outer.indent:
        return True
    return outer.ends_in_colon and not outer.has_items and (is_lower_case or not outer.lines_held)
