"""Source-only mode: the text around a topic or a section that is too thin to ask about."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from resources.index.ranges import select_passages
from resources.passages import Passage
from tools.base import ToolContext
from tools.parameters import Arguments
from tools.sources import Sources, range_of, whole_files

# In passages, of which a page has about three.
_REACH_OF_A_TOPIC = 80
_REACH_OF_A_STAND_IN = 15


@dataclass(frozen=True)
class Nearby:
    # The nearest first. Called only when needed, as it reads whole files.
    passages: Callable[[], list[Passage]] = list
    # Otherwise it is used only if what was asked for gives nothing at all.
    fills_up: bool = False


def nearby(context: ToolContext, arguments: Arguments, sources: Sources) -> Nearby:
    """A topic fills up from the files and pages that the student chose."""
    chosen = context.scope.chosen
    if chosen and sources.topic:
        within = partial(select_passages, chosen, **range_of(context, arguments))
        return Nearby(lambda: _around(sources.passages, within(), _REACH_OF_A_TOPIC), True)
    files = partial(whole_files, context, sources)
    return Nearby(lambda: _around(sources.passages, files(), _REACH_OF_A_STAND_IN))


def _around(asked: Sequence[Passage], others: Sequence[Passage], reach: int) -> list[Passage]:
    distances: dict[tuple[str, int], int] = defaultdict(lambda: reach + 1)
    for passage in asked:
        for step in range(-reach, reach + 1):
            place = (passage.uri, passage.position + step)
            distances[place] = min(distances[place], abs(step))
    near = [e for e in others if e.is_prose and 0 < distances[e.uri, e.position] <= reach]
    return sorted(near, key=lambda each: distances[each.uri, each.position])
