"""The fault benchmark finds nothing after a kill, and does find each kind of loss."""

from tests.benchmarks.faults.trial import Trial
from tests.benchmarks.faults.work import Exams, Notes
from tests.e2e.faults.waiting import until


def test_it_passes_after_a_kill_and_fails_once_work_is_lost_or_doubled(site):
    trial = Trial(site, seed=1)
    files = site.stored_files()

    def has_done_everything():
        trial.play_round(max_kills=1)
        return {type(each) for each in trial.works if each.acknowledged} >= {Exams, Notes}

    until(has_done_everything)
    assert trial.problems() == []

    emails = ", ".join(f"'{work.student.email}'" for work in trial.works)
    students = f"(SELECT id FROM accounts_user WHERE email IN ({emails}))"
    site.sql(
        "UPDATE study_attemptitem SET chosen = '[]' WHERE position = 0"
        f" AND attempt_id IN (SELECT id FROM study_attempt WHERE owner_id IN {students})"
    )
    site.sql(
        "UPDATE resources_note SET content = content || ' ' || content"
        f" WHERE author_id IN {students}"
    )
    site.sql(
        "UPDATE rag_run SET artifacts = '[]'"
        f" WHERE thread_id IN (SELECT id FROM rag_thread WHERE owner_id IN {students})"
    )
    for path in site.stored_files() - files:
        path.write_bytes(path.read_bytes()[:-1])

    kinds = {problem.partition(":")[0] for problem in trial.problems()}
    assert kinds == {"imports", "runs", "note saves", "exam answers"}
