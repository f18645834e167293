import os
from contextlib import ExitStack

import pytest

from tests.e2e.faults.deployment import Deployment
from tests.e2e.faults.held import HeldModel
from tests.e2e.faults.services import Postgres, Redis, private
from tests.e2e.faults.student import Student
from tests.support.standin import GeminiStandIn

IS_FULL = bool(os.environ.get("DATABASE_URL"))

# Embedded, there is no service to lose and no worker apart from the web process.
collect_ignore = [] if IS_FULL else ["test_workers.py", "test_redis.py", "test_postgres.py"]


@pytest.fixture(scope="package")
def _deployment():
    with ExitStack() as stack:
        model = stack.enter_context(GeminiStandIn())
        services = [stack.enter_context(private(kind)) for kind in (Postgres, Redis) if IS_FULL]
        yield stack.enter_context(Deployment(model, *services))


@pytest.fixture
def site(_deployment):
    """A healthy deployment. Whatever the test does to it, every job must end exactly once."""
    site = _deployment
    site.model.reset()
    site.model.responder = site.held = HeldModel()
    known = set(site.jobs())
    yield site
    site.held.release()
    site.mend()
    site.finish_jobs()
    assert {job.endings for key, job in site.jobs().items() if key not in known} <= {1}
    assert site.model.crashes == []


@pytest.fixture
def ala(site):
    return Student(site)
