"""A file is deleted, or a member removed, while a run is using them."""

import re

from playwright.sync_api import expect

from tests.e2e.faults.held import MAKE_A_TEST, HeldScan, is_a_check
from tests.e2e.faults.student import Student
from tests.e2e.faults.waiting import until
from tests.support.pages import send

LECTURE = (
    "Zastawka mitralna oddziela lewy przedsionek od lewej komory. "
    "Węzeł zatokowy nadaje rytm całemu mięśniowi sercowemu. "
    "Tętnice wieńcowe odchodzą bezpośrednio od aorty wstępującej."
)


def test_a_run_ends_when_its_file_is_deleted_and_its_citation_says_so(site, ala):
    files = site.stored_files()
    upload = ala.upload("wyklad.txt", LECTURE.encode())
    ala.imported(upload)
    answering = site.held.hold(lambda request: True, lambda: ala.ask("Streść @wyklad.txt"))
    making = site.held.hold(is_a_check, lambda: ala.ask("@wyklad.txt /utworz 2"))
    ala.post(f"/materials/{upload.json()['id']}/delete/")
    site.held.release()

    assert {making.done()["artifacts"][0]["id"]} == ala.tests()
    answering.done()
    assert "no longer available" in ala.http.get(answering.citation_url()).text
    assert (ala.documents(), site.stored_files()) == ({}, files)


def test_a_file_deleted_while_it_is_read_leaves_nothing(site):
    files = site.stored_files()
    scan = HeldScan(site)
    material = scan.upload.json()["id"]
    scan.student.post(f"/materials/{material}/delete/")
    site.held.release()
    events = scan.student.get(f"/api/rag/progress?jobId={scan.upload.json()['job_id']}").text
    assert '"stopped": true' in events
    assert (scan.student.documents(), site.stored_files()) == ({}, files)
    until(lambda: not site.sql(f"SELECT 1 FROM resources_document WHERE uri LIKE '%{material}'"))


def test_a_removed_members_run_stops_and_their_page_says_why(site, ala, visit):
    room = ala.post("/rooms/new/", data={"name": "Grupa 3"}).headers["Location"]
    ala.post(f"{room}invitations/", data={"role": "editor", "days": "1"})
    link = re.search(r"/join/[-\w]+/", ala.get(f"{room}members/").text)[0]
    page = visit(site)
    member = Student(site, page)
    member.post(link)
    page.goto(room)
    site.held.hold(is_a_check, lambda: send(page, MAKE_A_TEST))

    ala.post(re.search(rf"{room}members/\d+/remove/", ala.get(f"{room}members/").text)[0])
    site.held.release()
    expect(page.locator(".cell")).to_contain_text("no access")
    expect(page.locator(".cell progress")).to_have_count(0)
    assert member.tests() == ala.tests() == set()
