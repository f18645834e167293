import pytest

from progress import jobs
from progress.kinds import KINDS, JobKind


@pytest.fixture
def make_job(student, monkeypatch):
    def make(work=lambda job, reporter: None, on_end=None, **options):
        kind = JobKind("trial", "runs", work, on_end)
        monkeypatch.setitem(KINDS, kind.name, kind)
        return jobs.create(kind, owner=student, payload={}, **options)

    return make
