from collections.abc import Sequence
from typing import Any

from rag.models import Run
from tools.artifacts import artifacts_json
from wolfmed.accounts.models import User


def result_json(user: User, run: Run) -> dict[str, Any]:
    """Returns a run's result in the JSON shape that programs get."""
    return results_json(user, [run])[0]


def results_json(user: User, runs: Sequence[Run]) -> list[dict[str, Any]]:
    made = artifacts_json(user, [artifact for run in runs for artifact in run.saved_artifacts])
    return [_result(run, [made[artifact] for artifact in run.saved_artifacts]) for run in runs]


def _result(run: Run, artifacts: list[dict[str, Any]]) -> dict[str, Any]:
    answer = run.cited_answer
    return {
        "answer": answer.plain,
        "citations": [citation.to_json() for citation in answer.citations],
        "artifacts": artifacts,
        "notices": run.notices,
        "mode": "source_only" if run.source_only else "model",
        "model": run.model_name or None,
        "usage": {
            "requests": run.requests,
            "input_tokens": run.input_tokens,
            "output_tokens": run.output_tokens,
        },
        "thread_id": str(run.thread_id),
        "run_id": str(run.pk),
    }
