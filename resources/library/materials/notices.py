"""What a student is told about a material's scanned pages."""

from collections.abc import Iterable
from itertools import groupby

from django.utils.translation import gettext as _

from resources.models import Material


def notices_for(material: Material, *, still_reading: bool = False) -> list[str]:
    notices = []
    if material.unread_pages:
        message = (
            _("Scanned pages still being read: %(pages)s.")
            if still_reading
            else _("Scanned pages not read, and so left out of searches and answers: %(pages)s.")
        )
        notices.append(message % {"pages": page_ranges(material.unread_pages)})
    if material.transcribed_pages:
        notices.append(
            _("Pages transcribed by a language model: %(pages)s. Check figures against the page.")
            % {"pages": page_ranges(material.transcribed_pages)}
        )
    return notices


def page_ranges(numbers: Iterable[int]) -> str:
    """Such as "1–3, 7"."""
    ranges = []
    for _offset, run in groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _index, number in run)
        ranges.append(f"{first}–{rest[-1]}" if rest else str(first))
    return ", ".join(ranges)
