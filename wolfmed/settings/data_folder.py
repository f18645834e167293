"""Makes the data folder, and closes what Wolfmed keeps there to the machine's other users."""

import os
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

DATABASE_FILE = "wolfmed.sqlite3"
_FOLDERS = ("files", "mail", "scratch")
_FILES = (
    DATABASE_FILE,
    f"{DATABASE_FILE}-wal",
    f"{DATABASE_FILE}-shm",
    "secret_key",
    "migration.lock",
)
_GROUP, _OTHERS = 0o070, 0o007


def prepare_data_folder(folder: Path, *, has_database: bool) -> None:
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (os.access(folder, os.W_OK) and folder.is_dir()):
        raise ImproperlyConfigured(
            f"WOLFMED_DATA_DIR must be a folder to write in: {folder} is not."
        )
    own = [folder / name for name in (*_FOLDERS, *_FILES)]
    # A folder that holds other things too, such as a home, keeps its mode.
    if all(path in own for path in folder.iterdir()):
        _close(folder)
    if _mode_of(folder) & (_GROUP | _OTHERS):
        # Made now, as Django and SQLite would make them open. SQLite's logs take the file's mode.
        for name in _FOLDERS:
            (folder / name).mkdir(mode=0o700, exist_ok=True)
        if has_database:
            with suppress(FileExistsError):
                (folder / DATABASE_FILE).touch(mode=0o600, exist_ok=False)
    for path in own:
        _close(path)
        if _mode_of(folder) & _OTHERS and _mode_of(path) & _OTHERS:
            raise ImproperlyConfigured(
                f"Every user of this machine can open {path}, and Wolfmed cannot change that. "
                "Run Wolfmed as its owner, or set WOLFMED_DATA_DIR to a folder of your own."
            )


def _close(path: Path) -> None:
    if (mode := _mode_of(path)) & (_GROUP | _OTHERS):
        with suppress(OSError):
            path.chmod(mode & 0o700)


def _mode_of(path: Path) -> int:
    try:
        return path.stat().st_mode
    except FileNotFoundError:
        return 0
