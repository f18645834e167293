import os
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager

import httpx2
import pytest

from tests.support.needs import ROOT, refuse_in_quick_suite

full_only = pytest.mark.skipif(
    not os.environ.get("DATABASE_URL"), reason="about the full deployment"
)


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return outcome


class Student(httpx2.Client):
    """Someone using a running server's forms and API."""

    def __init__(self, server):
        super().__init__(base_url=server.url, timeout=60, follow_redirects=True, trust_env=False)
        self.email = f"student-{uuid.uuid4().hex[:8]}@example.com"
        self.password = "tętnica-płucna-7"

    def submit(self, path, **options):
        if "csrftoken" not in self.cookies:
            self.get("/accounts/login/")
        return self.post(path, headers={"X-CSRFToken": self.cookies["csrftoken"]}, **options)

    def sign_up(self):
        self.submit("/accounts/signup/", data={"email": self.email, "password1": self.password})
        self.room = "/api/v1/rooms/" + self.get("/api/v1/rooms").json()["rooms"][0]["id"]
        return self

    def upload(self, name, content):
        """Gives the material's id once it has been read."""
        before = set(self.documents())
        self.submit(f"{self.room}/documents", files={"file": (name, content)}).raise_for_status()
        (new,) = set(self.documents()) - before
        until(lambda: self.documents()[new]["metadata"]["ready"])
        return new

    def documents(self):
        return self.get(f"{self.room}/documents").json()["document_set"]

    def ask(self, prompt):
        """Gives the run's id and its whole event stream."""
        thread = self.submit(f"{self.room}/agui").json()
        (run,) = thread["runs"]
        message = {"id": "1", "role": "user", "content": prompt}
        body = {"threadId": "", "runId": "", "messages": [message]}
        return run, self.submit(f"{self.room}/agui/{thread['thread_id']}/{run}", json=body).text


def wolfmed(*arguments, **environment):
    """The command with the product's own settings."""
    refuse_in_quick_suite("a command's own process")
    return subprocess.run(
        [sys.executable, "-m", "wolfmed", *map(str, arguments)],
        cwd=ROOT,
        env={**os.environ, "DJANGO_SETTINGS_MODULE": "wolfmed.settings", **environment},
        capture_output=True,
        text=True,
        timeout=120,
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def refusing_port():
    """Ours for the while, with nothing listening on it."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]
