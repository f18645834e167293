"""PostgreSQL crashes and comes back."""

from playwright.sync_api import expect

from tests.e2e.faults.held import MAKE_A_TEST, HeldScan, is_a_check, steps_paid_for
from tests.e2e.faults.student import Student
from tests.e2e.faults.studying import OpenExam, OpenReview
from tests.support.pages import finished_cell, send


def test_a_restart_loses_no_run_upload_answer_or_review(site, visit):
    page = visit(site)
    student = Student(site, page)
    exam = OpenExam(student, page.context.new_page())
    review = OpenReview(student, page.context.new_page())
    exam.answer_and_see_it_saved()
    review.grade_and_see_it_saved()
    tests = student.tests()
    site.held.hold(is_a_check, lambda: send(page, MAKE_A_TEST))
    scan = HeldScan(site)

    site.postgres.kill()
    site.model.requests.clear()
    review.grade_in_an_outage()
    exam.answer_in_an_outage()
    refusal = student.http.get("/api/v1/rooms")
    assert (refusal.status_code, "Try again" in refusal.json()["error"]["message"]) == (503, True)
    exam.assert_trouble_shown()
    review.assert_trouble_shown()
    # These replies come while there is nowhere to keep them.
    site.held.release()
    site.postgres.start()
    site.finish_jobs()

    expect(finished_cell(page)).to_contain_text("3 questions")
    exam.assert_nothing_lost()
    review.assert_nothing_lost(site)
    scan.assert_read_whole()
    assert len(student.tests() - tests) == 1
    assert steps_paid_for(site) == {"last word": 1}
