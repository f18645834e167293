"""A PostgreSQL and a Redis of the tests' own, which they are free to kill."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psycopg
import redis

from tests.e2e.faults.waiting import until
from tests.support.needs import program


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Service:
    stop_signal = signal.SIGKILL
    user = None

    def __init__(self, folder):
        self.folder, self.port, self.process = folder, _free_port(), None

    def start(self):
        self.process = subprocess.Popen(
            self.command(),
            cwd=self.folder,
            user=self.user,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        until(self.answers)

    def kill(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()
            self.process = None


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        where = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return [program("redis-server"), *where, "--save", ""]

    def answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True

    def call(self, *command):
        with redis.Redis.from_url(self.url) as client:
            return client.execute_command(*command)


class Postgres(Service):
    # No checkpoint and no goodbye: it starts again as after a crash.
    stop_signal = signal.SIGQUIT
    # It refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None

    def __init__(self, folder):
        super().__init__(folder)
        if self.user:
            shutil.chown(folder, self.user)
        options = ["--auth=trust", "--username=wolfmed", "-E", "UTF8", "--locale=C.UTF-8", "-N"]
        subprocess.run(
            [self._program("initdb"), "-D", "data", *options],
            cwd=folder,
            user=self.user,
            check=True,
            capture_output=True,
        )

    @property
    def url(self):
        return f"postgres://wolfmed@127.0.0.1:{self.port}/postgres"

    def command(self):
        where = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [self._program("postgres"), *where, "-c", "fsync=off"]

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True

    @staticmethod
    def _program(name):
        return program(name, *map(str, Path("/usr/lib/postgresql").glob(f"*/bin/{name}")))


@contextmanager
def private(kind):
    with ExitStack() as stack:
        folder = tempfile.TemporaryDirectory(dir=os.environ.get("PYTEST_DEBUG_TEMPROOT"))
        service = kind(stack.enter_context(folder))
        stack.callback(service.kill)
        service.start()
        yield service
