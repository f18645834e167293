"""Measures how well a model writes questions from real sources. Nothing is saved."""

import random
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from django.utils.translation import gettext as _

from resources.index.ranges import select_passages
from resources.schemes.base import Resource
from tools.base import ToolReporter
from tools.checks.faults import FaultCode as Code
from tools.core.parallel import is_service_failure
from tools.core.sources import no_text_error
from tools.generation.questions.keys import longest_option_score, with_keys_placed
from tools.generation.questions.recipe import QuestionRecipe
from tools.generation.recipe import Order
from tools.generation.report import UNCONFIRMED, Report
from tools.generation.rounds import Rounds
from tools.items import DraftQuestion
from wolfmed.llm.client import ModelClient

_OPTION_COUNT = 4
# In the order in which a draft meets them. Whatever is not named here is a fault of form.
_CHECKS = ("form", "quote", "giveaways", "repeats", "second_reading")
_CHECK_OF: dict[str, str] = {
    **dict.fromkeys([Code.QUOTE_NOT_FOUND, Code.UNSUPPORTED_QUANTITY, Code.UNFIT_QUOTE], "quote"),
    **dict.fromkeys([Code.LONG_KEY, Code.STEM_ECHO, Code.ABSOLUTE_DISTRACTORS], "giveaways"),
    **dict.fromkeys([Code.CATCH_ALL_OPTION, Code.REFERS_TO_TEXT], "giveaways"),
    Code.REPEAT: "repeats",
    Code.NOT_PROVED: "second_reading",
    **dict.fromkeys([Code.WRONG_KEY, Code.SECOND_DEFENSIBLE_OPTION, UNCONFIRMED], "second_reading"),
}


@dataclass(frozen=True)
class QuestionEvaluation:
    """A share is None where there was nothing to take it from."""

    requested: int
    drafted: int
    delivered: int
    # By check, the share that passed among the drafts that passed the checks before it.
    passed: dict[str, float | None]
    rejected: dict[str, int]
    # What always picking the longest option scores, on the model's own drafts and on the test.
    longest_in_drafts: float | None
    longest_in_test: float | None
    best_letter_in_test: float | None
    requests: int
    input_tokens: int
    output_tokens: int
    seconds: float
    # Why a batch failed, if one did.
    error: str


def evaluate_questions(
    model: ModelClient,
    resources: Sequence[Resource],
    reporter: ToolReporter,
    *,
    count: int,
    language: str = "pl",
) -> QuestionEvaluation:
    passages = [passage for passage in select_passages(resources) if passage.is_prose]
    if not passages:
        raise no_text_error()
    usage = model.usage
    requests, tokens_in, tokens_out = usage.requests, usage.input_tokens, usage.output_tokens
    started = time.monotonic()
    rng = random.Random(0)
    recipe = QuestionRecipe(language, "medium", _OPTION_COUNT)
    rounds = Rounds(recipe, Order(count, passages, []), model, reporter, rng)
    made = rounds.run()
    # A model whose every reply is unusable has been measured. One that is out of reach has not.
    if made.error and not made.report.drafted and is_service_failure(made.error):
        raise made.error
    # A draft that names no passage is rejected before anything looks at its form.
    unplaced = [recipe.faults(d, language) for d in rounds.drafts if d.passage is None]
    malformed = sum(any(fault.code not in _CHECK_OF for fault in faults) for faults in unplaced)
    keys = Counter(draft.key for draft in with_keys_placed(made.drafts, rng))
    return QuestionEvaluation(
        requested=count,
        drafted=made.report.drafted,
        delivered=len(made.drafts),
        passed=_pass_rates(made.report, malformed),
        rejected=made.report.counts(),
        longest_in_drafts=_longest([d for d in rounds.drafts if len(d.options) == _OPTION_COUNT]),
        longest_in_test=_longest(made.drafts),
        best_letter_in_test=max(keys.values()) / keys.total() if keys else None,
        requests=usage.requests - requests,
        input_tokens=usage.input_tokens - tokens_in,
        output_tokens=usage.output_tokens - tokens_out,
        seconds=time.monotonic() - started,
        error=str(made.error or ""),
    )


def question_rows(result: QuestionEvaluation) -> dict[str, str]:
    shares = {
        _("Passed: form"): result.passed["form"],
        _("Passed: quote and figures"): result.passed["quote"],
        _("Passed: no give-away"): result.passed["giveaways"],
        _("Passed: no repeat"): result.passed["repeats"],
        _("Passed: second reading"): result.passed["second_reading"],
        _("Longest option is right, in drafts"): result.longest_in_drafts,
        _("Longest option is right, in the test"): result.longest_in_test,
        _("Best fixed letter, in the test"): result.best_letter_in_test,
    }
    return {
        _("Questions drafted"): str(result.drafted),
        _("Questions delivered"): f"{result.delivered}/{result.requested}",
        **{name: percent(share) for name, share in shares.items()},
    }


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


def _pass_rates(report: Report, also_malformed: int) -> dict[str, float | None]:
    failed = Counter(_CHECK_OF.get(reason, "form") for reason in report.failed.elements())
    failed.update(form=also_malformed, quote=-also_malformed)
    rates: dict[str, float | None] = {}
    reached = report.drafted
    for check in _CHECKS:
        rates[check] = 1 - failed[check] / reached if reached else None
        reached -= failed[check]
    return rates


def _longest(drafts: Sequence[DraftQuestion]) -> float | None:
    return fmean(map(longest_option_score, drafts)) if drafts else None
