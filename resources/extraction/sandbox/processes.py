"""Runs readers of untrusted files in child processes, under the limits on time and memory.

PDFium is not thread-safe and any parser can crash or hang, so none runs in the server. A request
goes in as JSON on standard input, and each thing the reader yields comes back as a line of JSON.
"""

import json
import logging
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir
from typing import IO, Any, Self

from django.conf import settings

from resources.extraction.errors import error_for
from resources.extraction.faults import Cause
from resources.extraction.sandbox.messages import decode
from wolfmed.ops.checkpoints import checkpoint

logger = logging.getLogger(__name__)

_PACKAGE_ROOT = str(Path(__file__).resolve().parents[3])
_START = (
    "import sys; sys.path.insert(0, sys.argv[1]); "
    "from resources.extraction.sandbox.child import serve; serve()"
)
_SECONDS_BETWEEN_CHECKPOINTS = 0.25
# NumPy and OpenCV would reserve memory for each core, which counts against the limit.
_ONE_CORE = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}


class Children:
    """Child processes that share one deadline. Leaving the block kills any still running."""

    def __init__(self, *, own_groups: bool = False) -> None:
        # For children that start programs, which must end with them.
        self._own_groups = own_groups and hasattr(os, "killpg")
        self._deadline = time.monotonic() + settings.WOLFMED_MAX_EXTRACTION_SECONDS
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._unfinished = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for process in self._processes:
            if self._own_groups:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()

    def start(self, reader: str, **arguments: object) -> None:
        """Run a generator named `module:function` within this package."""
        process = subprocess.Popen(
            # -P keeps the working directory's files from shadowing modules.
            [sys.executable, "-P", "-c", _START, _PACKAGE_ROOT],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ONE_CORE | {"TMPDIR": gettempdir()},
            start_new_session=self._own_groups,
        )
        self._processes.append(process)
        self._unfinished += 1
        threading.Thread(target=self._listen, args=(process.stdout,), daemon=True).start()
        request = {
            "reader": reader,
            "arguments": arguments,
            "megabytes": settings.WOLFMED_MAX_EXTRACTION_MB,
            "seconds": settings.WOLFMED_MAX_EXTRACTION_SECONDS,
        }
        assert process.stdin is not None
        # A child that died at once is reported when its output ends.
        with suppress(BrokenPipeError), process.stdin:
            process.stdin.write(json.dumps(request, default=str).encode())

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        """The next thing that any child yields."""
        while self._unfinished:
            match self._receive():
                case ["done"]:
                    self._unfinished -= 1
                case ["fault", cause, detail]:
                    logger.info("A file could not be read: %s", detail)
                    raise error_for(Cause(cause))
                case message:
                    return decode(message)
        raise StopIteration

    def _receive(self) -> Any:
        while time.monotonic() < self._deadline:
            checkpoint()
            try:
                return json.loads(self._lines.get(timeout=_SECONDS_BETWEEN_CHECKPOINTS))
            except queue.Empty:
                continue
            except ValueError:
                raise error_for(Cause.CRASHED) from None
        raise error_for(Cause.TOO_SLOW)

    def _listen(self, output: IO[bytes]) -> None:
        with output:
            for line in output:
                self._lines.put(line)
                if line.startswith(b'["done"]'):
                    return
        self._lines.put(b"")


def run(reader: str, **arguments: object) -> list[Any]:
    """Everything that one reader yields."""
    with Children() as children:
        children.start(reader, **arguments)
        return list(children)
