"""Writes what a run has so far to its row, so that a stop or a crash loses none of it."""

import threading
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet

from rag.models import Run, SavedReply
from tools.base import Artifact
from wolfmed.compiled import Change, compiled, compiled_update, insert_new
from wolfmed.llm.messages import Usage


@compiled
def _is_current(run_id: UUID, job_id: UUID | None) -> QuerySet[Run, tuple[UUID]]:
    return Run.objects.filter(pk=run_id, job=job_id).values_list("pk")


@compiled_update
def _save(run_id: UUID, job_id: UUID | None, /, **fields: Any) -> Change:
    return Run.objects.filter(pk=run_id, job=job_id), fields


@compiled_update
def _add(run_id: UUID, /, **amounts: int) -> Change:
    return Run.objects.filter(pk=run_id), {name: F(name) + amounts[name] for name in amounts}


class RunRecord:
    """Also the run's ReplyStore."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.notices: list[str] = []
        # A retry gives the run another job, after which this one's writes match nothing.
        self._row = (run.pk, run.job_id)
        self._replies = dict(run.saved_replies.values_list("key", "value")) if run.requests else {}
        self._counted = Usage()
        self._lock = threading.Lock()

    def save(self, **fields: Any) -> None:
        _save(*self._row, **fields)

    def add_notice(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)
            self.save(notices=self.notices)

    def add_artifact(self, artifact: Artifact) -> None:
        if artifact not in self.run.saved_artifacts:
            self.run.artifacts.append(asdict(artifact))
            self.save(artifacts=self.run.artifacts)

    def count(self, usage: Usage) -> None:
        """Adds to what earlier attempts spent."""
        with self._lock:
            now, before = asdict(usage), asdict(self._counted)
            self._counted = Usage(**now)
        if now != before:
            _add(self.run.pk, **{name: now[name] - before[name] for name in now})

    def get(self, key: str) -> str | None:
        return self._replies.get(key)

    def put(self, key: str, value: str) -> None:
        if _is_current(*self._row):
            insert_new(SavedReply, ("run", "key", "value"), [(self.run.pk, key, value)])
