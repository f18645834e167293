"""A student who uses the server over HTTP."""

import json
import re
import uuid

import httpx2

from tests.e2e.faults.waiting import PATIENCE_SECONDS, until
from tests.support.browser import PASSWORD


class Student:
    def __init__(self, server, page=None):
        """A new student, or the one who has the page open."""
        # A kept connection would not outlive a killed server.
        self.http = httpx2.Client(
            base_url=server.url,
            headers={"Connection": "close", "Accept-Language": "en"},
            timeout=PATIENCE_SECONDS,
            verify=False,
        )
        if page:
            self.email = page.email
            for cookie in page.context.cookies():
                self.http.cookies.set(cookie["name"], cookie["value"], "127.0.0.1")
        else:
            self.email = f"{uuid.uuid4().hex}@example.com"
            self.http.get("/accounts/signup/")
            self.post("/accounts/signup/", data={"email": self.email, "password1": PASSWORD})
        self.room = self.get("/api/v1/rooms").json()["rooms"][0]["id"]

    @property
    def csrf(self):
        return {"X-CSRFToken": self.http.cookies["csrftoken"]}

    def get(self, url):
        return self.http.get(url).raise_for_status()

    def post(self, url, headers=None, **options):
        return self.http.post(url, headers=self.csrf | (headers or {}), **options)

    def ask(self, prompt):
        """Gives the run once it is accepted, and does not stay to listen."""
        made = self.post(f"/api/v1/rooms/{self.room}/agui").raise_for_status().json()
        run = Run(self, f"/api/v1/rooms/{self.room}/agui/{made['thread_id']}", *made["runs"])
        with run.stream(prompt) as response:
            response.raise_for_status()
        return run

    def upload(self, name, data, **options):
        url = f"/api/v1/rooms/{self.room}/documents"
        return self.post(url, files={"file": (name, data)}, **options)

    def documents(self):
        listed = self.get(f"/api/v1/rooms/{self.room}/documents").json()["document_set"]
        return {document["title"]: document for document in listed.values()}

    def imported(self, upload):
        """The uploaded file's metadata, once its job has ended."""
        document = upload.raise_for_status().json()
        self.get(f"/api/rag/progress?jobId={document['job_id']}")
        return self.documents()[document["title"]]["metadata"]

    def tests(self):
        return set(re.findall(r"/study/tests/([-\w]{36})/", self.get("/study/").text))


class Run:
    def __init__(self, student, thread_url, run_id):
        self.student, self.thread_url, self.id = student, thread_url, run_id

    def stream(self, prompt="again"):
        message = {"id": "1", "role": "user", "content": prompt}
        body = {"threadId": "", "runId": "", "messages": [message]}
        return self.student.http.stream(
            "POST", f"{self.thread_url}/{self.id}", json=body, headers=self.student.csrf
        )

    def state(self):
        return self.student.get(self.thread_url).json()["runs"][self.id]

    def citation_url(self):
        thread = self.student.http.get(f"/runs/{self.id}/", follow_redirects=True)
        return re.search(r'/source/cite/[^"]+', thread.text)[0]

    def ended(self):
        return until(lambda: (state := self.state())["status"] != "running" and state)

    def done(self):
        state = self.ended()
        assert (state["status"], state["error"]) == ("done", None)
        return state


def events_of(response):
    return [json.loads(line[5:]) for line in response.iter_lines() if line.startswith("data:")]
