"""A deployment that restarts cheaply: by a fork from a parent that has only imported modules."""

import io
import multiprocessing.forkserver
import os
import signal
import sys
from contextlib import redirect_stdout, suppress
from unittest import mock

import httpx2

from tests.e2e.faults.deployment import Deployment
from tests.e2e.faults.waiting import until
from tests.support.deployment import free_port
from tests.support.server import BACKGROUND_COMMANDS

_forking = multiprocessing.get_context("forkserver")


def _run_command(arguments):
    from wolfmed.cli import main

    os.setsid()
    sys.argv = ["wolfmed", *arguments]
    with redirect_stdout(io.StringIO()):
        main()


class ForkingDeployment(Deployment):
    """A process can have only one, since the parent keeps the first one's settings."""

    def start_all(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment |= {
            "WOLFMED_MAX_SITE_REQUESTS": "1000000",
            "TMPDIR": str(self.data_dir),
        }
        _forking.set_forkserver_preload(["tests.benchmarks.faults.preloaded", __name__])
        with mock.patch.dict(os.environ, self.environment, clear=True):
            multiprocessing.forkserver.ensure_running()
        self._stack.callback(lambda: [self.kill(name) for name in list(self.processes)])
        super().start_all()

    def start(self, name):
        arguments = BACKGROUND_COMMANDS.get(name, ["serve", f"--port={self.port}"])
        process = self.processes[name] = _forking.Process(target=_run_command, args=[arguments])
        process.start()
        until(lambda: os.getpgid(process.pid) == process.pid)
        if name == "web":
            until(lambda: self._answers() or not process.is_alive())
            assert process.is_alive(), "the server did not start"

    def kill(self, name):
        process = self.processes.pop(name)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.join()

    def _answers(self):
        with suppress(httpx2.TransportError):
            return httpx2.get(f"{self.url}/accounts/login/", verify=False).is_success
        return False
