"""Source-only mode: picks among the items that were built from the text itself."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from resources.passages import Passage
from tools.base import ToolReporter
from tools.checks.faults import FaultCode
from tools.checks.repeats import SeenItems
from tools.generation.nearby import Nearby
from tools.generation.recipe import Generated, Order, Recipe
from tools.generation.report import Report
from tools.generation.spread import Draft, in_spread_order, quoted_passages


def pick_candidates(
    recipe: Recipe[Draft],
    order: Order,
    candidates: Callable[[Sequence[Passage]], list[Draft]],
    nearby: Nearby,
    reporter: ToolReporter,
) -> Generated[Draft]:
    """Picks items without a model. `candidates` gives those of some passages, best first."""
    report = Report()
    seen = SeenItems()
    for gist in order.earlier:
        seen.add(*gist)
    asked = Counter(quoted_passages(order.passages, [gist[2] for gist in order.earlier]))
    own = sorted(candidates(order.passages), key=lambda draft: asked[draft.passage])

    def sound(drafts: Iterable[Draft]) -> Iterator[Draft]:
        for draft in drafts:
            reporter.check()
            language = draft.passage.language if draft.passage else ""
            if faults := recipe.faults(draft, language):
                report.record(faults[0].code)
            elif seen.repeats(*recipe.gist(draft)):
                report.record(FaultCode.REPEAT)
            else:
                report.record("")
                seen.add(*recipe.gist(draft))
                yield draft

    def own_then_nearby() -> Iterator[Draft]:
        yield from sound(in_spread_order(own, order.passages, order.count))
        gave_nothing = report.drafted == report.failed.total()
        if (nearby.fills_up or gave_nothing) and (around := nearby.passages()):
            ranks: dict[Passage | None, int] = {each: rank for rank, each in enumerate(around)}
            yield from sound(sorted(candidates(around), key=lambda draft: ranks[draft.passage]))

    drafts, report.guessable = recipe.take(own_then_nearby(), order.count)
    reporter.advance(len(drafts), order.count)
    return Generated(drafts, report)
