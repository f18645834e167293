"""Work that is held at a known point, so that a fault can strike exactly there."""

import re
import threading
from collections import Counter

from tests.e2e.faults.student import Student
from tests.e2e.faults.waiting import PATIENCE_SECONDS, until
from tests.support.asking import sensible_model
from tests.support.files import make_scanned_pdf
from tests.support.tutor import kind_of

MAKE_A_TEST = "Take @heart-and-cardiac-cycle.md and create 3 questions"
SCANNED_LINE = "Aorta jest największą tętnicą."


class HeldModel:
    """A sensible model, which can keep one request waiting for each call of `hold`."""

    def __init__(self):
        self._wanted = []
        self._holding = []
        self._released = threading.Event()

    def __call__(self, request):
        if self._wanted and self._wanted[0](request):
            self._holding.append(self._wanted.pop(0))
            self._released.wait(2 * PATIENCE_SECONDS)
        if request.attachments:
            positions = range(1, pages_in(request) + 1)
            return {"pages": [{"position": n, "text": SCANNED_LINE} for n in positions]}
        return sensible_model(request)

    def hold(self, is_wanted, start):
        """Gives what `start` gave, once the request has come."""
        self._wanted.append(is_wanted)
        started = start()
        until(lambda: is_wanted in self._holding)
        self._holding.clear()
        return started

    def release(self):
        self._released.set()


def is_a_check(request):
    return kind_of(request) == "verdicts"


def is_the_last_word(request):
    return bool(request.tool_results)


def pages_in(request):
    return int(re.search(r"has (\d+) page", request.prompt)[1])


def step_of(request):
    if request.attachments:
        return f"{pages_in(request)} pages"
    return kind_of(request) or ("last word" if request.tool_results else "first word")


def steps_paid_for(server):
    return Counter(map(step_of, server.model.requests))


class HeldTest:
    """A run that is making a test."""

    def __init__(self, server, at, student=None):
        self.student = student or Student(server)
        self.run = server.held.hold(at, lambda: self.student.ask(MAKE_A_TEST))

    def assert_saved_once(self):
        state = self.run.done()
        (test,) = state["artifacts"]
        assert self.student.tests() == {test["id"]}
        assert len(test["items"]) == 3
        assert state["answer"] == "It is below."


class HeldScan:
    """A scan whose last request is out. The model is sent four pages at a time."""

    def __init__(self, server, pages, student=None):
        self.student, self.pages = student or Student(server), pages
        self.data = make_scanned_pdf([""] * pages)
        self.upload = server.held.hold(
            lambda request: step_of(request) == f"{pages % 4} pages",
            lambda: self.student.upload("skan.pdf", self.data),
        )

    def assert_read_whole(self):
        found = self.student.imported(self.upload)
        assert found["status"] == "ready"
        assert not any("still being read" in notice for notice in found["notices"])
        material = self.upload.json()["id"]
        assert self.student.get(f"/materials/{material}/download/").content == self.data
        for page in (1, self.pages):
            address = f"/source/?uri=material://{material}&page={page}&view=text"
            assert SCANNED_LINE in self.student.get(address).text
