"""Shows what tools saved: as HTML for a thread's cells, and as JSON for programs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from resources.citations.text import CitedText
from tools.base import Artifact
from tools.generation.report import labelled
from tools.generation.writing.storage import as_markdown, writings_of
from tools.generation.writing.translation import Section
from tools.models import Receipt, Writing
from tools.study.access import readable_decks, readable_tests
from tools.study.attempts import attach_quiz_items
from tools.study.formats.wolfmed_json import questions_json
from tools.study.models import Deck
from wolfmed.accounts.models import User
from wolfmed.web.http import StudentRequest


@dataclass(frozen=True)
class _Kind:
    # The rows that a user may see.
    rows: Callable[[User], QuerySet[Any]]
    template: str
    template_context: Callable[[Any], dict[str, Any]]
    # At least `items`.
    json: Callable[[Any], dict[str, Any]]


def _summary_json(writing: Writing) -> dict[str, Any]:
    cited = CitedText.from_json(writing.content)
    return {"items": [{**cited.to_json(), "text": cited.plain}], "text": cited.plain}


def _deck_json(deck: Deck) -> dict[str, Any]:
    cards = deck.cards.all()
    return {"items": [{"front": c.front, "back": c.back, "source": c.source} for c in cards]}


def _questions_shown_by(template: str) -> _Kind:
    return _Kind(
        lambda user: readable_tests(user).prefetch_related("questions"),
        template,
        lambda row: {"test": row},
        lambda row: {"items": questions_json(row)},
    )


_KINDS = {
    "test": _questions_shown_by("study/cells/test.html"),
    "quiz": _questions_shown_by("study/cells/quiz.html"),
    "flashcards": _Kind(
        lambda user: readable_decks(user).prefetch_related("cards"),
        "study/cells/deck.html",
        lambda row: {"deck": row},
        _deck_json,
    ),
    "summary": _Kind(
        writings_of,
        "tools/writing.html",
        lambda row: {"writing": row, "cited": CitedText.from_json(row.content)},
        _summary_json,
    ),
    "translation": _Kind(
        writings_of,
        "tools/writing.html",
        lambda row: {"writing": row, "sections": [*map(Section.from_json, row.content)]},
        lambda row: {"items": row.content, "text": as_markdown(row)},
    ),
}


def exists(user: User, artifact: Artifact) -> bool:
    return _KINDS[artifact.type].rows(user).filter(pk=artifact.id).exists()


def artifact_json(user: User, artifact: Artifact) -> dict[str, Any]:
    return artifacts_json(user, [artifact])[artifact]


def artifacts_json(user: User, artifacts: list[Artifact]) -> dict[Artifact, dict[str, Any]]:
    """Returns each artifact as JSON. One that is deleted, or someone else's, has no items."""
    rows, receipts = _rows(user, artifacts), _receipts(user, artifacts)
    return {each: _json(each, rows.get(each), receipts.get(each.id)) for each in artifacts}


def _json(artifact: Artifact, row: Any, receipt: Receipt | None) -> dict[str, Any]:
    identity = {"type": artifact.type, "id": artifact.id}
    if row is None:
        return {**identity, "items": [], "deleted": True}
    made = {**identity, "title": row.title, **_KINDS[artifact.type].json(row)}
    if receipt:
        made |= {"source_only": receipt.source_only, "rejected": receipt.rejected}
    return made


def render_artifacts(
    request: StudentRequest, artifacts: Iterable[Artifact]
) -> dict[Artifact, SafeString]:
    wanted = list(artifacts)
    rows, receipts = _rows(request.user, wanted), _receipts(request.user, wanted)
    if quizzes := [row for artifact, row in rows.items() if artifact.type == "quiz"]:
        attach_quiz_items(request.user, quizzes)
    return {
        artifact: mark_safe(_html(request, artifact, rows.get(artifact), receipts.get(artifact.id)))
        for artifact in wanted
    }


def _html(request: StudentRequest, artifact: Artifact, row: Any, receipt: Receipt | None) -> str:
    if row is None:
        return render_to_string("tools/deleted.html")
    kind = _KINDS[artifact.type]
    rejected = receipt.rejected if receipt else {}
    context = {
        **kind.template_context(row),
        "template": kind.template,
        "receipt": receipt,
        "rejected": labelled(rejected),
        "rejected_count": sum(rejected.values()),
    }
    return render_to_string("tools/artifact.html", context, request)


def _rows(user: User, artifacts: list[Artifact]) -> dict[Artifact, Any]:
    return {
        Artifact(name, str(row.pk)): row
        for name, kind in _KINDS.items()
        if (ids := [artifact.id for artifact in artifacts if artifact.type == name])
        for row in kind.rows(user).filter(pk__in=ids)
    }


def _receipts(user: User, artifacts: list[Artifact]) -> dict[str, Receipt]:
    if not artifacts:
        return {}
    found = Receipt.objects.filter(owner=user, artifact_id__in=[each.id for each in artifacts])
    return {str(receipt.artifact_id): receipt for receipt in found}
