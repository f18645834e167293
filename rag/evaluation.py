"""Judges the configured model on real sources: its questions, citing and second reading."""

import re
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from rag.models import Run
from rag.prompt.references import PICK
from rag.prompt.resolving import resolve_prompt
from rag.runs.context import evenly_spaced
from rag.runs.starting import ask_here
from resources.access import personal_room
from resources.citations.citation import Status
from resources.citations.claims.evaluation import ClaimEvaluation, evaluate_claims, load_samples
from resources.citations.text import MARKER, CitedText
from resources.index.ranges import select_passages
from resources.passages import Passage
from resources.schemes.base import Resource
from tools.base import ToolReporter
from tools.checks.terms import words
from tools.generation.evaluation import (
    QuestionEvaluation,
    evaluate_questions,
    percent,
    question_rows,
)
from tools.management.named_sources import open_source
from tools.management.terminal import terminal_reporter
from wolfmed.accounts.models import User
from wolfmed.errors import UserError
from wolfmed.llm.client import ModelClient
from wolfmed.llm.providers import get_provider

_SCRATCH_DOMAIN = "@evaluation.invalid"
_ABANDONED_AFTER = timedelta(days=1)
_PROMPTS = {
    "pl": "Co źródło mówi na ten temat: {subject}?",
    "en": "What does the source say about this: {subject}?",
}
_WORDS_A_SUBJECT = 3
# All the marks that follow one sentence.
_MARKS = re.compile(r"(?:⟦[\d?]+⟧)+")


@dataclass(frozen=True)
class AnswerEvaluation:
    asked: int
    answered: int
    with_a_citation: int
    # Sentences with a marker, or with a quantity that no passage holds.
    claims: int
    verified: int
    share_verified: float | None
    requests: int
    input_tokens: int
    output_tokens: int
    seconds: float
    errors: list[str]


@dataclass(frozen=True)
class Evaluation:
    model: str
    questions: QuestionEvaluation
    answers: AnswerEvaluation
    claims: ClaimEvaluation


def evaluate_model(
    names: Sequence[str], *, questions: int, answers: int, quotes: int, language: str
) -> Evaluation:
    """Measures the model's questions and answers on the named files or course documents."""
    provider = get_provider()
    if provider is None:
        raise UserError(
            _(
                "No model is configured. Set GOOGLE_API_KEY, or WOLFMED_OPENAI_BASE_URL and "
                "WOLFMED_MODEL."
            )
        )
    with _scratch_account() as user:
        sources = list(dict.fromkeys(_open_named_source(user, name) for name in names))
        with terminal_reporter(_("Questions")) as reporter:
            written = evaluate_questions(
                ModelClient(provider), sources, reporter, count=questions, language=language
            )
        with terminal_reporter(_("Answers")) as reporter:
            asked_about = evenly_spaced(select_passages(sources), answers)
            answered = _evaluate_answers(user, asked_about, language, reporter)
    judged = evaluate_claims(ModelClient(provider), load_samples(quotes))
    return Evaluation(provider.name, written, answered, judged)


def report_lines(result: Evaluation) -> list[str]:
    questions, answers, claims = parts = result.questions, result.answers, result.claims
    tokens_in = sum(part.input_tokens for part in parts)
    tokens_out = sum(part.output_tokens for part in parts)
    verified = f"{percent(answers.share_verified)} ({answers.verified}/{answers.claims})"
    rows = {
        _("Model"): result.model,
        **question_rows(questions),
        _("Prompts answered"): f"{answers.answered}/{answers.asked}",
        _("Answers with a citation"): f"{answers.with_a_citation}/{answers.asked}",
        _("Citations verified"): verified,
        _("False claims supported"): f"{claims.false_supported}/{claims.false_claims}",
        _("True claims doubted"): f"{claims.true_doubted}/{claims.true_claims}",
        _("Claims left unchecked"): str(claims.unchecked),
        _("Requests"): str(sum(part.requests for part in parts)),
        _("Tokens in, out"): f"{tokens_in}, {tokens_out}",
        _("Seconds"): f"{sum(part.seconds for part in parts):.1f}",
    }
    width = max(map(len, rows))
    errors = filter(None, dict.fromkeys([questions.error, *answers.errors, claims.error]))
    return [*(f"{name:<{width}}  {value}" for name, value in rows.items()), *errors]


@contextmanager
def _scratch_account() -> Iterator[User]:
    """Yields an account that nobody can sign in to, and then deletes it with all its data."""
    # Those of commands that were killed before they could tidy up.
    User.objects.filter(
        email__endswith=_SCRATCH_DOMAIN,
        is_active=False,
        date_joined__lt=timezone.now() - _ABANDONED_AFTER,
    ).delete()
    user = User.objects.create_user(uuid.uuid4().hex + _SCRATCH_DOMAIN, is_active=False)
    try:
        yield user
    finally:
        user.delete()


def _open_named_source(user: User, name: str) -> Resource:
    try:
        return open_source(user, personal_room(user), name)
    except UserError as error:
        raise UserError(f"{name}: {error}") from None


def _evaluate_answers(
    user: User, passages: Sequence[Passage], language: str, reporter: ToolReporter
) -> AnswerEvaluation:
    started = time.monotonic()
    runs: list[Run] = []
    for passage in passages:
        reporter.advance(len(runs), len(passages))
        runs.append(_ask_about(user, passage, language))
    answers = [run.cited_answer for run in runs if run.status == Run.Status.DONE]
    marks = [(answer, found) for answer in answers for found in _MARKS.findall(answer.text)]
    verified = sum(_is_supported(answer, found) for answer, found in marks)
    return AnswerEvaluation(
        asked=len(runs),
        answered=len(answers),
        with_a_citation=sum(bool(answer.citations) for answer in answers),
        claims=len(marks),
        verified=verified,
        share_verified=verified / len(marks) if marks else None,
        requests=sum(run.requests for run in runs),
        input_tokens=sum(run.input_tokens for run in runs),
        output_tokens=sum(run.output_tokens for run in runs),
        seconds=time.monotonic() - started,
        errors=list(dict.fromkeys(run.error for run in runs if run.error)),
    )


def _is_supported(answer: CitedText, marks: str) -> bool:
    statuses = {answer.citations[int(number) - 1].status for number in MARKER.findall(marks)}
    return statuses == {Status.SUPPORTED}


def _ask_about(user: User, passage: Passage, language: str) -> Run:
    """Runs a prompt built from the passage's words, which is the same for every model."""
    longest = sorted(dict.fromkeys(words(passage.text)), key=len, reverse=True)
    subject = [" ".join(words(passage.heading)), *longest[:_WORDS_A_SUBJECT]]
    text = _PROMPTS[language].format(subject=", ".join(filter(None, subject)))
    room = personal_room(user)
    prompt = resolve_prompt(user=user, room=room, text=text, pins=[PICK + passage.uri])
    return ask_here(user=user, room=room, prompt=prompt)
