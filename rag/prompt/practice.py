"""Writes the prompt that makes new questions from one section of a source."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from django.utils.translation import gettext as _

from resources.index.ranges import allowed_positions, select_passages
from resources.passages import Passage
from resources.schemes.base import Resource
from resources.text.requests import subject_words
from wolfmed.errors import UserError
from wolfmed.llm.providers import get_provider

QUESTIONS = 10
_NO_QUOTES = str.maketrans(dict.fromkeys('"„“”«»', " "))


def practice_prompt(resource: Resource, heading: str, pages: range) -> tuple[str, dict[str, str]]:
    """Returns the text and chips of a prompt to practise a section. `pages` are the file's."""
    passages = _section(resource, heading, pages)
    if not passages:
        raise UserError(
            _("“%(title)s” has changed, and this section is no longer in it.")
            % {"title": resource.title}
        )
    name = " ".join(heading.rpartition(" › ")[2].translate(_NO_QUOTES).split())[:200]
    chip = f"@{resource.title}"
    # With no model a section soon runs dry, and only a topic may fill up from the text around it.
    if get_provider() is None and subject_words(name):
        limit = f'topic="{name}"'
    else:
        limit = _narrowest_limit(resource, name, passages)
    return f"{chip} /utworz {QUESTIONS} {limit}", {chip: resource.uri}


def _section(resource: Resource, heading: str, pages: range) -> list[Passage]:
    """Returns all passages under the heading, also on pages that no question has quoted yet."""
    found: list[Passage] = []
    for title, group in groupby(select_passages([resource]), lambda passage: passage.heading):
        run = list(group)
        on_pages = [passage for passage in run if not pages or (passage.page or 0) in pages]
        if not heading:
            found += on_pages if pages or not title else []
        # An older citation holds only the last heading of the trail.
        elif (title == heading or title.endswith(f" › {heading}")) and on_pages:
            found += run
    return found


def _narrowest_limit(resource: Resource, name: str, passages: Sequence[Passage]) -> str:
    """Returns the narrowest page or chapter limit that is found to cover the passages."""
    ends = (each.page_label or str(each.page or "") for each in (passages[0], passages[-1]))
    printed = "-".join(dict.fromkeys(ends))
    wanted = {passage.position for passage in passages}
    sizes = {}
    for pages, chapter in ((printed, ""), ("", name), (printed, name)):
        with suppress(UserError):
            allowed = allowed_positions([resource], pages=pages, chapter=chapter)
            if wanted <= (positions := allowed.get(resource.uri, set())):
                words = [f"pages={pages}" * bool(pages), f'chapter="{chapter}"' * bool(chapter)]
                sizes[" ".join(words).strip()] = len(positions)
    return min(sizes, key=sizes.__getitem__, default=f'topic="{name}"' if name else "")
