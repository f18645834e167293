"""The kernel refuses the web process's writes past a size, as a disk does when it fills."""

import resource
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.e2e.faults.student import Student

MEGABYTE = 1024 * 1024
# More than SQLite's files and the captured output, which the limit also covers.
ROOM_LEFT = 16 * MEGABYTE
BOOK = b"Serce ma cztery jamy.".ljust(ROOM_LEFT + MEGABYTE)


@contextmanager
def disk_nearly_full(site):
    pid = site.processes["web"].pid
    before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (ROOM_LEFT, before[1]))
    try:
        yield
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


def test_an_upload_that_does_not_fit_is_refused_in_words_and_leaves_nothing(site, visit, tmp_path):
    page = visit(site)
    student, files = Student(site, page), site.stored_files()
    (tmp_path / "book.txt").write_bytes(BOOK)
    with disk_nearly_full(site):
        page.set_input_files("[data-uploader] [name=file]", tmp_path / "book.txt")
        expect(page.locator(".item.refused")).to_contain_text("disk is full")
        error = student.upload("book.txt", BOOK).json()["error"]
        assert (error["status"], "disk is full" in error["message"]) == (507, True)
        assert (student.documents(), site.stored_files()) == ({}, files)

        assert student.imported(student.upload("small.txt", BOOK[:100]))["status"] == "ready"
