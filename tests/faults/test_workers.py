"""Workers that die, or are not there at all."""

from playwright.sync_api import expect

from tests.faults.held import (
    MAKE_A_TEST,
    HeldScan,
    HeldTest,
    is_a_check,
    is_the_last_word,
    steps_paid_for,
)
from tests.faults.student import Student
from tests.support.pages import finished_cell, send


def assert_it_misses_a_worker(page):
    notice = page.get_by_text("No worker")
    expect(notice).to_be_attached()
    page.clock.fast_forward(10_000)
    expect(notice).to_be_visible()


def test_killed_workers_are_missed_and_their_successors_go_on(site, visit):
    page = visit(site)
    page.clock.install()
    site.held.hold(is_a_check, lambda: send(page, MAKE_A_TEST))
    saved, scan = HeldTest(site, at=is_the_last_word), HeldScan(site, pages=5)

    site.kill("runs")
    site.kill("imports")
    site.model.requests.clear()
    site.skip_the_silence()
    expect(page.locator(".cell")).to_contain_text("The work was interrupted")
    assert_it_misses_a_worker(page)
    site.mend()
    site.finish_jobs()

    expect(finished_cell(page)).to_contain_text("3 questions")
    assert len(Student(site, page).tests()) == 1
    saved.assert_saved_once()
    scan.assert_read_whole()
    assert steps_paid_for(site) == {"verdicts": 1, "last word": 2, "1 pages": 1}


def test_with_no_worker_the_page_says_so_and_the_work_waits(site, visit):
    site.kill("runs")
    site.kill("imports")
    page = visit(site)
    page.clock.install()
    library = page.context.new_page()
    library.goto(page.url)
    file = {"name": "wyklad.txt", "mimeType": "text/plain", "buffer": b"Serce ma cztery jamy."}
    library.set_input_files("[data-uploader] [name=file]", file)
    send(page, "Explain the cardiac cycle")
    assert_it_misses_a_worker(page)
    assert_it_misses_a_worker(library)

    site.mend()
    site.finish_jobs()
    expect(finished_cell(page).locator("a.marker").first).to_be_visible()
    expect(library.locator(".item[data-status=ready]")).to_contain_text("wyklad.txt")
    assert steps_paid_for(site) == {"first word": 1}
