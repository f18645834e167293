"""The second reading of drafted cards and explanations: their quotes must prove them."""

from collections.abc import Sequence

from resources.citations.citation import Status
from resources.citations.claims.claim import Claim
from resources.citations.claims.doubts import find_doubt
from resources.citations.claims.second_reading import judge_claims
from resources.citations.evidence import find_evidence
from tools.checks.faults import FaultCode
from tools.items import DraftCard, DraftQuestion
from wolfmed.llm.client import ModelClient


def card_objections(model: ModelClient, cards: Sequence[DraftCard]) -> list[str]:
    """Returns why each card is rejected, or ""."""
    claims = [_claim(f"{card.front} → {card.back}", card) for card in cards]
    doubts = [FaultCode.NOT_PROVED if claim and find_doubt(claim) else "" for claim in claims]
    return _unproved(model, claims, doubts)


def explanation_objections(
    model: ModelClient, questions: Sequence[DraftQuestion], so_far: Sequence[str]
) -> list[str]:
    """Adds to the objections so far. Code's doubts would mistake a stem's case for a claim."""
    claims = [_claim(f"{q.stem} → {q.options[q.key]}. {q.explanation}", q) for q in questions]
    return _unproved(model, claims, so_far)


def _claim(text: str, draft: DraftCard | DraftQuestion) -> Claim | None:
    """Returns None for an unsourced draft, which has no quote to read."""
    evidence = find_evidence(draft.quote, draft.passage) if draft.passage else None
    return Claim(text, (evidence,)) if evidence else None


def _unproved(
    model: ModelClient, claims: Sequence[Claim | None], so_far: Sequence[str]
) -> list[str]:
    asked = {at: claim for at, claim in enumerate(claims) if claim and not so_far[at]}
    verdicts = zip(asked, judge_claims(model, list(asked.values())), strict=True)
    unproved = {at for at, verdict in verdicts if verdict.status != Status.SUPPORTED}
    return [FaultCode.NOT_PROVED if at in unproved else each for at, each in enumerate(so_far)]
