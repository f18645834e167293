"""`kill -9` of the web process, which in the embedded deployment takes the workers with it."""

import threading
from collections import Counter

from playwright.sync_api import expect

from tests.e2e.faults.held import HeldScan, HeldTest, is_a_check, is_the_last_word, steps_paid_for
from tests.e2e.faults.student import Student
from tests.e2e.faults.studying import OpenExam, OpenReview
from tests.support.pages import finished_cell, send
from tests.support.scans import make_scan
from tests.support.standin import replies


def test_runs_and_imports_end_once_and_open_pages_recover(site, visit):
    page = visit(site)
    file = {"name": "skan.pdf", "mimeType": "application/pdf", "buffer": make_scan("Serce", "PDF")}
    page.set_input_files("[data-uploader] [name=file]", file)
    site.held.pause_ocr(site)
    expect(page.locator(".item[data-status=processing]")).to_be_visible()
    rest = threading.Event()
    answer = replies.text(["Serce ma cztery jamy. ", "I tyle."], hold=rest)
    site.model.script(answer)
    library = page
    page = page.context.new_page()
    page.goto(library.url)
    send(page, "Ile jam ma serce?")
    expect(page.locator("[data-draft]")).to_have_text("Serce ma cztery jamy.")
    unsaved, saved = HeldTest(site, at=is_a_check), HeldTest(site, at=is_the_last_word)
    scan = HeldScan(site)

    site.kill("web")
    site.model.requests.clear()
    site.model.responder = lambda r: answer if "Ile jam" in r.prompt else site.held(r)
    rest.set()
    site.held.release()
    if site.embedded:
        site.skip_the_silence()
    site.start("web")
    site.finish_jobs()

    expect(finished_cell(page).locator(".prose")).to_have_text("Serce ma cztery jamy. I tyle.")
    expect(library.locator(".item[data-status=ready]")).to_contain_text("skan.pdf")
    unsaved.assert_saved_once()
    saved.assert_saved_once()
    scan.assert_read_whole()
    # Only what was out when its worker died is asked again.
    cut_off = Counter(["first word", "verdicts", "last word"])
    not_yet_asked = Counter(["last word"])
    assert steps_paid_for(site) - not_yet_asked == (cut_off if site.embedded else Counter())


def test_exam_answers_and_reviews_outlive_it(site, visit):
    page = visit(site)
    student = Student(site, page)
    exam, review = OpenExam(student, page), OpenReview(student, page.context.new_page())
    exam.answer_and_see_it_saved()
    review.grade_and_see_it_saved()

    site.kill("web")
    exam.answer_in_an_outage()
    review.grade_in_an_outage()
    exam.assert_trouble_shown()
    review.assert_trouble_shown()
    site.start("web")

    exam.assert_nothing_lost()
    review.assert_nothing_lost(site)
