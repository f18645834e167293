from typing import Any

from rag.models import Run
from tools.artifacts import artifact_json
from wolfmed.accounts.models import User


def result_json(user: User, run: Run) -> dict[str, Any]:
    """What a run gave, for programs."""
    answer = run.cited_answer
    return {
        "answer": answer.plain,
        "citations": [citation.to_json() for citation in answer.citations],
        "artifacts": [artifact_json(user, artifact) for artifact in run.saved_artifacts],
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
