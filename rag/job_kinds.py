from typing import Any

from django.db.models import QuerySet

from progress.kinds import JobKind, register
from progress.models import Event, Job
from progress.reporter import Reporter
from rag.models import Run, SavedReply
from wolfmed.compiled import Change, compiled, compiled_update


def _work(job: Job, reporter: Reporter) -> None:
    # Imported late, so that commands which run no prompt do not load every tool.
    from rag.runs.pipeline import carry_out

    carry_out(job, reporter)


@compiled
def _log_of(job: Job) -> QuerySet[Event, tuple[Any]]:
    return Event.objects.filter(job=job, type=Event.Type.LOG).order_by("number").values_list("data")


@compiled_update
def _update_run(job: Job, /, **fields: Any) -> Change:
    return Run.objects.filter(job=job), fields


def _record_end(job: Job) -> None:
    """Events are pruned soon after, so the run keeps its own copy of the log."""
    log = [entry for (entry,) in _log_of(job)]
    is_current = _update_run(
        job, status=job.status, error=job.error, ended_at=job.ended_at, log=log
    )
    if is_current and job.status == Job.Status.DONE:
        SavedReply.objects.filter(run=job.payload["run"]).delete()


RUN = register(JobKind("run", "runs", _work, on_end=_record_end))
