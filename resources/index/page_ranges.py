"""Reads "10-25" or "3,7-9" as the pages of a document."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from wolfmed.errors import UserError

PageRange = tuple[str, str]

_PAGE = r"([0-9]{1,6}|[ivxlc]{1,8})"
_RANGE = re.compile(rf"{_PAGE}(?:-{_PAGE})?")
_DASH = re.compile(r" ?(?:[-‐‑–—−]|\.\.) ?")


def parse_ranges(pages: str) -> list[PageRange]:
    parts = re.split("[,; ]+", _DASH.sub("-", " ".join(pages.lower().split())).strip(",; "))
    matches = [match for part in parts if (match := _RANGE.fullmatch(part))]
    if len(matches) < len(parts):
        raise UserError(
            _("“%(pages)s” is not a range of pages. Write it like 10-25 or 3,7-9.")
            % {"pages": pages[:60]}
        )
    return [
        (_without_leading_zeros(match[1]), _without_leading_zeros(match[2] or match[1]))
        for match in matches
    ]


def file_pages(ranges: list[PageRange], labels: Sequence[tuple[int, str]], title: str) -> set[int]:
    """Returns the pages' numbers in the file, given each page's number and its printed label."""
    numbers: dict[str, list[int]] = {}
    for number, label in labels:
        numbers.setdefault(_without_leading_zeros(label.lower()) or str(number), []).append(number)
    chosen: set[int] = set()
    for first, last in ranges:
        for name in (first, last):
            if name not in numbers:
                raise _no_such_page(name, labels, title)
        # A label can repeat, as on a cover and the first page or on slides that build up.
        end = numbers[last][-1]
        starts = [number for number in numbers[first] if number <= end]
        if not starts:
            raise UserError(
                _("The range %(first)s-%(last)s ends before it starts.")
                % {"first": first, "last": last}
            )
        start = starts[-1]
        while start - 1 in starts:
            start -= 1
        chosen.update(range(start, end + 1))
    return chosen


def _without_leading_zeros(name: str) -> str:
    return name.lstrip("0") or name


def _no_such_page(name: str, labels: Sequence[tuple[int, str]], title: str) -> UserError:
    first, last = (label or number for number, label in (labels[0], labels[-1]))
    return UserError(
        _("“%(title)s” has no page %(page)s. Its pages run from %(first)s to %(last)s.")
        % {"title": title, "page": name, "first": first, "last": last}
    )
