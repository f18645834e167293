"""Source-only mode: picks among the items that were built from the text itself."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from resources.passages import Passage
from tools.base import ToolReporter
from tools.checks.faults import FaultCode
from tools.checks.repeats import SeenItems
from tools.generation.nearby import Nearby
from tools.generation.portions import Portion, growing_portions
from tools.generation.recipe import Generated, Order, Recipe
from tools.generation.report import Report
from tools.generation.spread import Draft, in_spread_order, quoted_passages
from wolfmed.ops.checkpoints import with_checkpoints

# Gives the items that some passages hold, best first.
Candidates = Callable[[Sequence[Passage], Portion], list[Draft]]


def pick_candidates(
    recipe: Recipe[Draft],
    order: Order,
    candidates: Candidates[Draft],
    nearby: Nearby,
    reporter: ToolReporter,
    rng: random.Random,
) -> Generated[Draft]:
    """Picks items without a model, reading more of the text only if they fall short."""
    attempts = []
    for portion in growing_portions(order.count, rng):
        attempts.append(_pick_from(portion, recipe, order, candidates, nearby, reporter))
        made = max(reversed(attempts), key=lambda attempt: len(attempt.drafts))
        reporter.advance(len(made.drafts), order.count)
        if len(made.drafts) == order.count:
            break
    return made


def _pick_from(
    portion: Portion,
    recipe: Recipe[Draft],
    order: Order,
    candidates: Candidates[Draft],
    nearby: Nearby,
    reporter: ToolReporter,
) -> Generated[Draft]:
    report = Report()
    seen = SeenItems()
    for gist in with_checkpoints(order.earlier):
        seen.add(*gist)
    passages = portion.spread_over(order.passages)
    asked = Counter(quoted_passages(passages, [gist[2] for gist in order.earlier]))
    own = sorted(candidates(passages, portion), key=lambda draft: asked[draft.passage])

    def sound(drafts: Iterable[Draft]) -> Iterator[Draft]:
        for draft in with_checkpoints(drafts):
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
        yield from sound(in_spread_order(own, passages, order.count))
        gave_nothing = report.drafted == report.failed.total()
        if (nearby.fills_up or gave_nothing) and (around := portion.first_of(nearby.passages())):
            ranks: dict[Passage | None, int] = {each: rank for rank, each in enumerate(around)}
            found = candidates(around, portion)
            yield from sound(sorted(found, key=lambda draft: ranks[draft.passage]))

    drafts, report.guessable = recipe.take(own_then_nearby(), order.count)
    return Generated(drafts, report)
