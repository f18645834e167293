"""The server under test, with a look into its database and a way to undo any harm."""

import os
import sqlite3
from collections import namedtuple
from contextlib import closing, contextmanager
from uuid import UUID

import psycopg

from tests.e2e.faults.waiting import until
from tests.support.server import BACKGROUND_COMMANDS, Server

# Set it to sit through the default waits; `--durations=0` then shows what recovery takes.
REAL_TIME = bool(os.environ.get("FAULTS_IN_REAL_TIME"))
SHORT_WAITS = {"WOLFMED_SWEEP_MS": "200"}

JobState = namedtuple("JobState", "is_active attempts endings")


class Deployment(Server):
    def __init__(self, model, postgres=None, redis=None):
        self.model, self.postgres, self.redis = model, postgres, redis
        services = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url} if postgres else {}
        super().__init__(**model.environment | services | ({} if REAL_TIME else SHORT_WAITS))

    def queue(self, name):
        return f"{self.environment['WOLFMED_REDIS_PREFIX']}:{name}"

    def mend(self):
        """Start whatever is down."""
        for service in filter(None, (self.postgres, self.redis)):
            if not service.process:
                service.start()
        for name in ("web",) if self.embedded else (*BACKGROUND_COMMANDS, "web"):
            if name not in self.processes:
                self.start(name)

    @contextmanager
    def runs_worker_with(self, **settings):
        """The fixture starts an ordinary one afterwards."""
        name, usual = "web" if self.embedded else "runs", self.environment
        self.kill(name)
        self.environment = usual | settings
        try:
            self.start(name)
            yield
        finally:
            self.environment = usual
            self.kill(name)

    def sql(self, statement):
        if self.embedded:
            connection = sqlite3.connect(self.data_dir / "wolfmed.sqlite3", timeout=30)
        else:
            connection = psycopg.connect(self.environment["DATABASE_URL"])
        with closing(connection), connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def skip_the_silence(self, status="running"):
        """Move jobs to the moment when the sweep takes them for dropped.

        A short limit would do too, but a busy machine would then have live workers given up.
        """
        if not REAL_TIME:
            long_ago = "'2000-01-01 00:00:00'"
            self.sql(f"UPDATE progress_job SET heartbeat_at = {long_ago} WHERE status = '{status}'")

    def finish_jobs(self):
        def all_have_ended():
            self.skip_the_silence("queued")
            return not any(job.is_active for job in self.jobs().values())

        until(all_have_ended)

    def jobs(self):
        rows = self.sql(
            "SELECT id, status IN ('queued', 'running'), attempts, (SELECT count(*) FROM"
            " progress_event WHERE job_id = job.id AND type IN ('complete', 'error'))"
            " FROM progress_job job"
        )
        return {str(UUID(str(key))): JobState(*state) for key, *state in rows}

    def stored_files(self):
        return {path for path in (self.data_dir / "files").rglob("*") if path.is_file()}
