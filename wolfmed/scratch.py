"""Keeps temporary files under the data folder, and removes those of processes that were killed.

Each process has a folder in `scratch`, and holds the lock file beside it for as long as it lives.
The folder is `tempfile`'s default, so Django and other libraries use it too.
"""

import atexit
import fcntl
import os
import shutil
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

from django.conf import settings


def use_scratch_folder() -> None:
    """Gives this process a scratch folder until it exits."""
    _root().mkdir(mode=0o700, exist_ok=True)
    sweep_scratch()
    folder = _claim_folder()
    tempfile.tempdir = str(folder)
    atexit.register(_remove_if_owner, folder, os.getpid())


def sweep_scratch() -> None:
    """Removes the scratch folders whose processes have ended."""
    for folder in {path.with_suffix("") for path in _root().glob("*")}:
        # BlockingIOError is the usual case: the process is alive.
        with suppress(OSError), _lock_of(folder).open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            _remove(folder)


def _claim_folder() -> Path:
    while True:
        folder = _root() / uuid.uuid4().hex[:12]
        lock = os.open(_lock_of(folder), os.O_WRONLY | os.O_CREAT, 0o600)
        fcntl.flock(lock, fcntl.LOCK_EX)
        # Another process's sweep may have removed the file before it was locked.
        if _lock_of(folder).exists():
            folder.mkdir(mode=0o700)
            return folder
        os.close(lock)


def _remove_if_owner(folder: Path, owner_pid: int) -> None:
    # A forked child inherits its parent's exit handlers.
    if os.getpid() == owner_pid:
        _remove(folder)


def _remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    _lock_of(folder).unlink(missing_ok=True)


def _lock_of(folder: Path) -> Path:
    return folder.with_suffix(".lock")


def _root() -> Path:
    return Path(settings.DATA_DIR, "scratch")
