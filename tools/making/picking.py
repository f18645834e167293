"""Source-only mode: picks among the items that were built from the text itself."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tools.base import ToolReporter
from tools.checks.faults import FaultCode
from tools.checks.repeats import SeenItems
from tools.making.recipe import Made, Order, Recipe
from tools.making.report import Report
from tools.making.spread import Draft, in_spread_order, quoted_passages


def pick(
    recipe: Recipe[Draft], order: Order, candidates: Sequence[Draft], reporter: ToolReporter
) -> Made[Draft]:
    """`candidates` come best first."""
    report = Report()
    seen = SeenItems()
    for gist in order.earlier:
        seen.add(*gist)
    asked = Counter(quoted_passages(order.passages, [gist[2] for gist in order.earlier]))
    candidates = sorted(candidates, key=lambda draft: asked[draft.passage])

    def sound() -> Iterator[Draft]:
        for draft in in_spread_order(candidates, order.passages, order.count):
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

    drafts, report.guessable = recipe.take(sound(), order.count)
    reporter.advance(len(drafts), order.count)
    return Made(drafts, report)
