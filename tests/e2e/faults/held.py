"""Work that is held at a known point, so that a fault can strike exactly there."""

import os
import signal
import threading
from collections import Counter
from contextlib import suppress
from pathlib import Path

from tests.e2e.faults.student import Student
from tests.e2e.faults.waiting import PATIENCE_SECONDS, until
from tests.support.asking import sensible_model
from tests.support.scans import make_scan
from tests.support.tutor import kind_of

MAKE_A_TEST = "Take @heart-and-cardiac-cycle.md and create 3 questions"
SCANNED_LINE = "Aorta jest największym naczyniem."


class HeldModel:
    """A sensible model, which can keep one request waiting for each call of `hold`."""

    def __init__(self):
        self._wanted = []
        self._holding = []
        self._paused = []
        self._released = threading.Event()

    def __call__(self, request):
        if self._wanted and self._wanted[0](request):
            self._holding.append(self._wanted.pop(0))
            self._released.wait(2 * PATIENCE_SECONDS)
        return sensible_model(request)

    def hold(self, is_wanted, start):
        """Gives what `start` gave, once the request has come."""
        self._wanted.append(is_wanted)
        started = start()
        until(lambda: is_wanted in self._holding)
        self._holding.clear()
        return started

    def pause_ocr(self, server):
        """Waits until the server starts one more OCR process, and pauses that until `release`."""
        pid = until(lambda: next((n for n in ocr_children(server) if n not in self._paused), None))
        os.kill(pid, signal.SIGSTOP)
        self._paused.append(pid)

    def release(self):
        self._released.set()
        while self._paused:
            with suppress(ProcessLookupError):
                os.kill(self._paused.pop(), signal.SIGCONT)


def ocr_children(server):
    """Yields the ids of the server's own child processes that have loaded OpenCV."""
    for process in server.processes.values():
        for listing in Path(f"/proc/{process.pid}/task").glob("*/children"):
            with suppress(OSError):
                for pid in listing.read_text().split():
                    if "/cv2/" in Path(f"/proc/{pid}/maps").read_text():
                        yield int(pid)


def is_a_check(request):
    return kind_of(request) == "verdicts"


def is_the_last_word(request):
    return bool(request.tool_results)


def step_of(request):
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
    """A scan that is being read."""

    def __init__(self, server, student=None):
        self.student = student or Student(server)
        self.data = make_scan(SCANNED_LINE, "PDF")
        self.upload = self.student.upload("skan.pdf", self.data)
        server.held.pause_ocr(server)

    def assert_read_whole(self):
        found = self.student.imported(self.upload)
        assert found["status"] == "ready"
        assert not any("still being read" in notice for notice in found["notices"])
        material = self.upload.json()["id"]
        assert self.student.get(f"/materials/{material}/download/").content == self.data
        address = f"/source/?uri=material://{material}&page=1&view=text"
        assert SCANNED_LINE in self.student.get(address).text
