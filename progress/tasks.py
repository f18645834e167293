from django.db import close_old_connections

from progress.jobs import WORK_TASK, run_here
from wolfmed.celery import app


@app.task(name=WORK_TASK)
def work(job_id: str) -> None:
    try:
        run_here(job_id)
    finally:
        close_old_connections()
