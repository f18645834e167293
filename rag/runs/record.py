"""Writes what a run has so far to its row, so that a stop or a crash loses none of it."""

import threading
from dataclasses import asdict
from typing import Any

from django.db.models import F

from rag.models import Run, SavedReply
from tools.base import Artifact
from wolfmed.llm.messages import Usage


class RunRecord:
    """Writes to a run's row, and is its ReplyStore."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.notices: list[str] = []
        # A retry gives the run another job, after which this one's writes match nothing.
        self._row = Run.objects.filter(pk=run.pk, job=run.job_id)
        self._replies = dict(run.saved_replies.values_list("key", "value")) if run.requests else {}
        self._is_replaced = False
        self._counted = Usage()
        self._lock = threading.Lock()

    def save(self, **fields: Any) -> None:
        self._row.update(**fields)

    def add_notice(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)
            self.save(notices=self.notices)

    def add_artifact(self, artifact: Artifact) -> None:
        if artifact not in self.run.saved_artifacts:
            self.run.artifacts.append(asdict(artifact))
            self.save(artifacts=self.run.artifacts)

    def count(self, usage: Usage) -> None:
        """Adds new requests and tokens to what the run, in all its attempts, has spent."""
        with self._lock:
            now, before = asdict(usage), asdict(self._counted)
            self._counted = Usage(**now)
        if now != before:
            added = {name: F(name) + (now[name] - before[name]) for name in now}
            if not self._row.update(**added):
                self._is_replaced = True
                Run.objects.filter(pk=self.run.pk).update(**added)

    def get(self, key: str) -> str | None:
        return self._replies.get(key)

    def put(self, key: str, value: str) -> None:
        # The request has just been counted, which showed whether the run is still this job's.
        if not self._is_replaced:
            reply = SavedReply(run=self.run, key=key, value=value)
            SavedReply.objects.bulk_create([reply], ignore_conflicts=True)
