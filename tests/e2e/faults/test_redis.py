"""Redis carries only hints, so losing it may cost time and nothing else."""

from playwright.sync_api import expect

from tests.e2e.faults.held import MAKE_A_TEST, HeldTest, is_a_check, steps_paid_for
from tests.e2e.faults.student import Student
from tests.e2e.faults.waiting import until
from tests.support.files import make_pdf
from tests.support.pages import finished_cell, send

ONE_TEST = {"first word": 1, "questions": 1, "verdicts": 1, "last word": 1}


def test_while_it_is_down_runs_end_and_new_work_is_accepted(site, visit):
    page = visit(site)
    site.held.hold(is_a_check, lambda: send(page, MAKE_A_TEST))
    site.redis.kill()
    site.held.release()
    expect(finished_cell(page)).to_contain_text("3 questions")
    assert steps_paid_for(site) == ONE_TEST

    newcomer = Student(site)
    upload = newcomer.upload("wyklad.txt", b"Serce ma cztery jamy.")
    send(page, "Explain the cardiac cycle")
    site.redis.start()
    site.finish_jobs()
    expect(finished_cell(page).locator("a.marker").first).to_be_visible()
    assert newcomer.imported(upload)["status"] == "ready"


def test_while_it_is_down_a_citation_still_opens_its_page(site, ala):
    ala.imported(ala.upload("serce.pdf", make_pdf(["Serce ma cztery jamy."])))
    run = ala.ask("Streść @serce.pdf")
    run.done()
    site.redis.kill()
    page = ala.get(run.citation_url()).text
    assert "1.webp" in page
    assert "cannot be marked" not in page


def test_a_flush_loses_neither_running_nor_waiting_work(site, ala):
    running = HeldTest(site, at=is_a_check)
    site.kill("imports")
    upload = ala.upload("wyklad.txt", b"Serce ma cztery jamy.")
    assert site.redis.call("LLEN", site.queue("imports")) > 0

    site.redis.call("FLUSHALL")
    site.held.release()
    site.start("imports")
    site.finish_jobs()
    running.assert_saved_once()
    assert ala.imported(upload)["status"] == "ready"
    assert steps_paid_for(site) == ONE_TEST
    assert ala.ask("Explain the cardiac cycle").done()["citations"]


def test_a_task_delivered_again_before_during_and_after_its_run_is_done_once(site, ala):
    queue = site.queue("runs")
    site.kill("runs")
    run = ala.ask(MAKE_A_TEST)
    task = site.redis.call("LINDEX", queue, 0)

    def deliver_again():
        site.redis.call("LPUSH", queue, task)

    deliver_again()
    site.held.hold(is_a_check, lambda: site.start("runs"))
    deliver_again()
    until(lambda: site.redis.call("LLEN", queue) == 0)
    site.held.release()
    job = run.done()["job_id"]
    deliver_again()

    # The queue is in order, so the last copy has been taken once a later run is done.
    ala.ask("Explain the cardiac cycle").done()
    assert site.jobs()[job].attempts == 1
    assert len(ala.tests()) == 1
    assert steps_paid_for(site) == ONE_TEST | {"first word": 2}
