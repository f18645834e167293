"""Measures the checks and the second reading on true and false claims, which are model-labelled."""

import csv
import random
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from resources.citations.citation import Status
from resources.citations.claims.second_reading import judge_claims
from resources.citations.markers import check_markers
from resources.citations.sources import SourceList
from resources.citations.text import CitedText
from resources.passages import Passage
from wolfmed.llm.client import ModelClient
from wolfmed.llm.errors import ModelError

SAMPLES = Path(__file__).with_name("samples.tsv")


@dataclass(frozen=True)
class Sample:
    is_true: bool
    # After code's checks, as the claim of an answer would be.
    cited: CitedText


@dataclass(frozen=True)
class ClaimEvaluation:
    true_claims: int
    false_claims: int
    false_supported: int
    true_doubted: int
    # Of all doubts, those that code raised with no request.
    false_doubted_by_code: int
    true_doubted_by_code: int
    # A request failed, or its reply left them out.
    unchecked: int
    requests: int
    input_tokens: int
    output_tokens: int
    seconds: float
    error: str


def load_samples(count: int, path: Path = SAMPLES) -> list[tuple[Sample, Sample]]:
    """Returns the true and the false claim about each of the first `count` quotes."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[:count]
    return [(_sample(row, is_true=True), _sample(row, is_true=False)) for row in rows]


def evaluate_claims(model: ModelClient, pairs: list[tuple[Sample, Sample]]) -> ClaimEvaluation:
    """Counts the verdicts. `model` is a new client, as its usage is reported."""
    outcomes: Counter[tuple[bool, Status]] = Counter()
    by_code: Counter[bool] = Counter()
    error, started = "", time.monotonic()
    rng = random.Random(0)
    mixed = [rng.sample(pair, 2) for pair in rng.sample(pairs, len(pairs))]
    # Side by side in one request, the two claims about a quote would give each other away.
    for samples in zip(*mixed, strict=True):
        by_code.update(each.is_true for each in samples if not each.cited.open_claims)
        left = [each for each in samples if each.cited.open_claims]
        try:
            verdicts = judge_claims(model, [each.cited.open_claims[0] for each in left])
            statuses = [verdict.status for verdict in verdicts]
        except ModelError as failure:
            error, statuses = str(failure), [Status.UNCHECKED] * len(left)
        outcomes.update(zip((each.is_true for each in left), statuses, strict=True))
    return ClaimEvaluation(
        true_claims=len(pairs),
        false_claims=len(pairs),
        false_supported=outcomes[False, Status.SUPPORTED],
        true_doubted=outcomes[True, Status.DOUBTED] + by_code[True],
        false_doubted_by_code=by_code[False],
        true_doubted_by_code=by_code[True],
        unchecked=outcomes[True, Status.UNCHECKED] + outcomes[False, Status.UNCHECKED],
        requests=model.usage.requests,
        input_tokens=model.usage.input_tokens,
        output_tokens=model.usage.output_tokens,
        seconds=time.monotonic() - started,
        error=error,
    )


def _sample(row: dict[str, str], *, is_true: bool) -> Sample:
    sources = SourceList()
    sources.add([Passage("", "", 1, "pl", 0, None, "", row["subject"], row["quote"])])
    claim = row["true_claim" if is_true else "false_claim"]
    return Sample(is_true, check_markers(f"{claim} [[1: {row['quote']}]]", sources))
