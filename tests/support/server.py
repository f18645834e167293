"""The real server in its own process, embedded or full as the suite's environment says."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.support.needs import ROOT


@contextmanager
def scratch_database(url):
    name = f"wolfmed_{uuid.uuid4().hex}"
    maintenance = urlsplit(url)._replace(path="/postgres").geturl()
    with psycopg.connect(maintenance, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(url)._replace(path=f"/{name}").geturl()
    finally:
        with psycopg.connect(maintenance, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Server:
    def __init__(self, **environment):
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "tests.support.server_settings",
            "WOLFMED_LANGUAGE": "en",
            # Keeps this server's queues apart from any other's on the same Redis.
            "WOLFMED_REDIS_PREFIX": uuid.uuid4().hex,
            **environment,
        }

    def __enter__(self):
        with ExitStack() as stack:
            self.data_dir = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            self.environment["WOLFMED_DATA_DIR"] = str(self.data_dir)
            self._stack = stack
            if url := self.environment.get("DATABASE_URL"):
                self.environment["DATABASE_URL"] = stack.enter_context(scratch_database(url))
            web = self.spawn("manage.py", "serve", "--port", "0", stdout=subprocess.PIPE)
            address = re.search(r"http://[^/]+", web.stdout.readline())
            assert address, "the server did not start"
            self.url = address[0]
            if url:
                self.spawn(
                    *("-m", "celery", "-A", "wolfmed.celery", "-q", "worker", "-P", "threads"),
                    *("-c", "8", "-Q", "runs,imports", "--without-mingle", "--without-gossip"),
                )
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._stack.close()

    def spawn(self, *arguments, **options):
        process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=ROOT,
            env=self.environment,
            text=True,
            start_new_session=True,
            **options,
        )
        self._stack.enter_context(process)
        self._stack.callback(os.killpg, process.pid, signal.SIGKILL)
        return process

    def manage(self, *arguments, stdin=None):
        """Run a command beside the server, on the same data."""
        return subprocess.run(
            [sys.executable, "manage.py", *map(str, arguments)],
            cwd=ROOT,
            env=self.environment,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=300,
        )
