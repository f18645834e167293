"""What students do during the kills. Each kind remembers what the server acknowledged."""

import html
import json
import re
import threading
import time
import uuid

import httpx2

from tests.e2e.faults.held import MAKE_A_TEST
from tests.e2e.faults.student import Run
from tests.e2e.faults.waiting import until
from tests.support.banks import numbered
from tests.support.tools import dose_lines

QUESTIONS_AN_EXAM = 8
SECONDS_BETWEEN_STEPS = 0.1
PARAGRAPHS_A_NOTE = 4


class Work:
    """`do(is_over)` works in a thread of its own, and `problems` compares with what is stored."""

    def __init__(self, student, rng):
        self.student, self.rng = student, rng
        self.acknowledged = 0
        self.sent_again = 0
        self.is_writing = threading.Event()

    def delivered(self, send):
        """Sends the same request until it gets a reply, as the pages do."""

        def attempt():
            try:
                return [send()]
            except httpx2.ConnectError:
                return None
            except httpx2.TransportError:
                self.sent_again += 1
                return None

        return until(attempt)[0]

    def get(self, url):
        return self.delivered(lambda: self.student.get(url))

    def post(self, url, expected, **options):
        def send():
            self.is_writing.set()
            try:
                return self.student.post(url, **options)
            finally:
                self.is_writing.clear()

        reply = self.delivered(send)
        assert reply.status_code in expected, f"{url} answered {reply.status_code}"
        return reply

    def listed(self, title):
        documents = self.get(f"/api/v1/rooms/{self.student.room}/documents").json()
        return [each for each in documents["document_set"].values() if each["title"] == title]


class Import(Work):
    kind = "imports"

    def do(self, is_over):
        self.name, self.last_line = "leki.md", f"Koniec {uuid.uuid4().hex}"
        self.data = f"{dose_lines(self.rng.randint(50, 400))}\n\n{self.last_line}.".encode()
        url = f"/api/v1/rooms/{self.student.room}/documents"
        # The second status says that an attempt whose reply was lost did store the file.
        self.post(url, (201, 409), files={"file": (self.name, self.data)})
        self.acknowledged = 1

    def problems(self, site):
        found = self.listed(self.name)
        if [each["metadata"]["status"] for each in found] != ["ready"]:
            yield f"one file was uploaded, and there are {[each['metadata'] for each in found]}"
        elif self.student.http.get(f"/materials/{found[0]['id']}/download/").content != self.data:
            yield "the download differs from the upload"
        ((count,),) = site.sql(
            f"SELECT count(*) FROM resources_storedpassage WHERE text LIKE '%{self.last_line}%'"
        )
        if count != 1:
            yield f"the file's last line is in {count} passages"


class Prompt(Work):
    kind = "runs"

    def do(self, is_over):
        url = f"/api/v1/rooms/{self.student.room}/agui"
        made = self.post(url, (201,)).json()
        self.run = Run(self.student, f"{url}/{made['thread_id']}", *made["runs"])
        self.delivered(self._submit)
        self.acknowledged = 1

    def _submit(self):
        with self.run.stream(MAKE_A_TEST) as reply:
            reply.raise_for_status()

    def problems(self, site):
        state = self.run.state()
        made = {each["id"]: len(each["items"]) for each in state["artifacts"]}
        if (state["status"], state["answer"], list(made.values())) != ("done", "It is below.", [3]):
            yield f"the run is {state['status']} ({state['error']}), with the tests {made}"
        if (saved := self.student.tests()) != set(made):
            yield f"the run made {set(made)}, and the student has {saved}"


class Notes(Work):
    """Adds paragraphs to the text that the editor shows, so no later save can hide a loss."""

    kind = "note saves"

    def do(self, is_over):
        self.saved = {}
        while not is_over.is_set():
            title = f"Notatka {len(self.saved)}"
            url = self._save(f"/rooms/{self.student.room}/notes/new/", title)
            while len(self.saved[title]) < PARAGRAPHS_A_NOTE and not is_over.is_set():
                self._save(url, title)

    def _save(self, url, title):
        text, version = self._editor(url)
        paragraph = uuid.uuid4().hex
        form = {"title": title, "content": f"{text}\n\n{paragraph}".strip(), "version": version}
        reply = self.post(url, (302,), data=form | {"_page": uuid.uuid4().hex})
        self.saved.setdefault(title, []).append(paragraph)
        self.acknowledged += 1
        time.sleep(SECONDS_BETWEEN_STEPS)
        return reply.headers["Location"]

    def _editor(self, url):
        page = self.get(url).text
        text = re.search(r'name="content"[^>]*>\n(.*?)</textarea>', page, re.S)[1]
        return html.unescape(text), re.search(r'name="version" value="([^"]*)"', page)[1]

    def problems(self, site):
        for title, paragraphs in self.saved.items():
            found = [self._editor(f"/notes/{e['id']}/")[0].split() for e in self.listed(title)]
            if found != [paragraphs]:
                yield f"{title} was saved as {paragraphs}, and there are {found}"


class Exams(Work):
    """Answers each question once, so no later answer can hide a loss."""

    kind = "exam answers"

    def __init__(self, student, rng):
        super().__init__(student, rng)
        bank = json.dumps(numbered(QUESTIONS_AN_EXAM)).encode()
        self.post("/study/import/", (200, 302), files={"file": ("bank.json", bank)})
        self.given, self.ended = {}, set()

    def do(self, is_over):
        while not is_over.is_set():
            form = {"preset": "lek", "_page": uuid.uuid4().hex}
            url = self.post("/study/exams/new/", (302,), data=form).headers["Location"]
            self.given[url] = {}
            for position in range(QUESTIONS_AN_EXAM):
                if is_over.is_set():
                    return
                option = self.rng.randrange(4)
                self.post(f"{url}{position}/", (204,), data={"option": option})
                self.given[url][position] = [option]
                self.acknowledged += 1
                time.sleep(SECONDS_BETWEEN_STEPS)
            self.post(f"{url}end/", (302,))
            self.ended.add(url)

    def problems(self, site):
        ((count,),) = site.sql(
            "SELECT count(*) FROM study_attempt JOIN accounts_user student"
            f" ON student.id = owner_id WHERE email = '{self.student.email}'"
        )
        if count != len(self.given):
            yield f"{len(self.given)} exams were started, and there are {count}"
            return
        for url, given in self.given.items():
            state = self.get(f"{url}state/").json()
            stored = {e["position"]: e["chosen"] for e in state["answers"] if e["chosen"]}
            if (stored, state["ended"]) != (given, url in self.ended):
                yield f"{url} was answered {given}, and holds {state}"
