"""Keeps a set of `wolfmed` commands running until it is told to stop."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_CHECKS = 1
SECONDS_TO_FINISH = 10
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

Process = subprocess.Popen[bytes]


class FailedToStart(Exception):
    """A process ended with an error of its own as it started, so a restart would not help."""


def supervise(commands: dict[str, list[str]], *, start_up_seconds: float = 30) -> None:
    stopping = threading.Event()
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: stopping.set())
    settled_at = time.monotonic() + start_up_seconds
    processes = {name: _start(arguments) for name, arguments in commands.items()}
    try:
        while not stopping.wait(SECONDS_BETWEEN_CHECKS):
            for name, process in processes.items():
                status = process.poll()
                if status is None:
                    continue
                if status > 0 and time.monotonic() < settled_at:
                    raise FailedToStart(name)
                logger.warning("The %s process ended with %d; starting it again", name, status)
                _kill(process)
                processes[name] = _start(commands[name])
    finally:
        _stop(list(processes.values()))


def _start(arguments: list[str]) -> Process:
    # A group of its own: Ctrl+C reaches only the supervisor, and a kill reaches its children too.
    return subprocess.Popen([sys.executable, "-m", "wolfmed", *arguments], process_group=0)


def _kill(process: Process) -> None:
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _stop(processes: list[Process]) -> None:
    """Stops the processes, killing slow ones. Their jobs are resumed at the next start."""
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + SECONDS_TO_FINISH
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(deadline - time.monotonic(), 0))
        _kill(process)
