"""Rounds of work and kills, and the account of what was acknowledged in them."""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.faults.work import Exams, Import, Notes, Prompt
from tests.e2e.faults.student import Student
from tests.e2e.faults.waiting import until

# The process that does each kind of job in the full deployment.
WORKER_OF = {"run": "runs", "import": "imports"}
MAX_JOB_DELAY_SECONDS = 0.4
MAX_REQUEST_DELAY_SECONDS = 0.04
# A job that is cut off three times is given up by design, so a round strikes twice at most.
SHARE_STRUCK_TWICE = 0.25
_IS_ACTIVE = "status IN ('queued', 'running')"


class Trial:
    def __init__(self, site, seed):
        self.site, self.rng = site, random.Random(seed)
        self.kills = Counter()
        self.works = []
        self._failures = []
        self._known_jobs = set(site.jobs())
        self._resumed_jobs = 0

    def play_round(self, max_kills):
        """Has two new students import, ask, write and sit exams through one strike or two."""
        writer, examinee = Student(self.site), Student(self.site)
        kinds = ((Import, writer), (Prompt, writer), (Notes, writer), (Exams, examinee))
        works = [kind(student, random.Random(self.rng.random())) for kind, student in kinds]
        is_over = threading.Event()
        with ThreadPoolExecutor(len(works)) as pool:
            doing = {work: pool.submit(work.do, is_over) for work in works}
            try:
                for _ in range(1 + (self.rng.random() < SHARE_STRUCK_TWICE)):
                    if max_kills > 0:
                        max_kills -= self._strike(doing, max_kills)
            finally:
                is_over.set()
        for work, done in doing.items():
            if error := done.exception():
                self._failures.append(f"{work.kind}: {error!r}")
            else:
                self.works.append(work)
        self._finish_jobs()

    def problems(self):
        """Returns all that is missing, doubled or changed, and each request that failed."""
        found = (f"{e.kind}: {text}" for e in self.works for text in e.problems(self.site))
        return [*self._failures, *found]

    def summary(self):
        acknowledged = Counter()
        for work in self.works:
            acknowledged[work.kind] += work.acknowledged
        return (
            f"Kills: {_listed(self.kills)}\n"
            f"Jobs cut off and resumed: {self._resumed_jobs} of {len(self._known_jobs)}\n"
            f"Requests cut off and sent again: {sum(each.sent_again for each in self.works)}\n"
            f"Acknowledged: {_listed(acknowledged)}"
        )

    def _strike(self, doing, max_kills):
        """Kills processes just after one kind of work has begun, and returns how many."""
        site, rng = self.site, self.rng
        work = rng.choice(list(doing))
        job_kind = {Import: "import", Prompt: "run"}.get(type(work))
        delay = rng.uniform(0, MAX_JOB_DELAY_SECONDS if job_kind else MAX_REQUEST_DELAY_SECONDS)
        others = [name for name in ("web", *WORKER_OF.values()) if rng.random() < 0.5]
        victims = ["web"] if site.embedded else [WORKER_OF.get(job_kind, "web"), *others]
        victims = list(dict.fromkeys(victims))[:max_kills]

        def has_begun():
            if not job_kind:
                return work.is_writing.wait(0.2) or doing[work].done()
            is_sent = doing[work].done()
            statuses = self._statuses(f"kind = '{job_kind}'")
            return "running" in statuses or (is_sent and not statuses)

        until(has_begun)
        time.sleep(delay)
        for name in victims:
            site.kill(name)
            self.kills[name] += 1
        self._skip_the_silence(victims)
        site.mend()
        return len(victims)

    def _skip_the_silence(self, victims):
        """Ages the dead workers' jobs. A live worker's would be taken for dropped too."""
        for kind, worker in WORKER_OF.items():
            if self.site.embedded or worker in victims:
                self.site.sql(
                    "UPDATE progress_job SET heartbeat_at = '2000-01-01 00:00:00'"
                    f" WHERE {_IS_ACTIVE} AND kind = '{kind}'"
                )

    def _statuses(self, condition="TRUE"):
        rows = self.site.sql(f"SELECT status FROM progress_job WHERE {_IS_ACTIVE} AND {condition}")
        return {status for (status,) in rows}

    def _finish_jobs(self):
        until(lambda: not self._statuses())
        for key, job in self.site.jobs().items():
            if key not in self._known_jobs:
                self._known_jobs.add(key)
                self._resumed_jobs += job.attempts > 1
                if job.endings != 1:
                    self._failures.append(f"jobs: {key} ended {job.endings} times")


def _listed(counts):
    return ", ".join(f"{name} {count}" for name, count in counts.items())
