import posixpath
import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.db import connection

from wolfmed.db.connections import connect
from wolfmed.ops.backup.contents import files_needed_by
from wolfmed.ops.backup.snapshots import (
    POSTGRES,
    SQLITE,
    load_snapshot,
    snapshot_name,
    take_snapshot,
)

MAX_SNAPSHOTS = 5
_NAMES_SHOWN = 5
_FILES = "files/"
_KEY = "secret_key"
# Page images are drawn again when they are asked for.
_CACHE_FOLDER = "pages"


def back_up(target: Path, *, allow_missing_files: bool = False) -> int:
    """Writes a whole backup, also of a running site, or none. Returns the number of its files."""
    connect()
    if not connection.introspection.table_names():
        raise CommandError("The database is empty. Check WOLFMED_DATA_DIR and DATABASE_URL.")
    if target.exists():
        raise CommandError(f"{target} exists already.")
    # Under a fixed name, so that the next run replaces what a killed one left.
    draft = target.with_name(f"{target.name}.part")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600, exist_ok=False)
    try:
        with zipfile.ZipFile(draft, "w") as archive, TemporaryDirectory() as scratch:
            snapshot = Path(scratch, snapshot_name())
            missing = _add_files_of_a_snapshot(archive, snapshot)
            if missing and not allow_missing_files:
                raise _missing_files_error("The site's storage", missing, "back up")
            archive.write(snapshot, snapshot.name, zipfile.ZIP_DEFLATED)
            if settings.EMBEDDED:
                archive.writestr(_KEY, settings.SECRET_KEY)
            count = len(_names_in(archive))
        draft.rename(target)
    finally:
        draft.unlink(missing_ok=True)
    return count


def _add_files_of_a_snapshot(archive: zipfile.ZipFile, snapshot: Path) -> set[str]:
    """Takes a snapshot and adds the stored files. Returns those that its rows need and lack.

    A file that is deleted meanwhile has no row in the next snapshot, so it is tried again.
    """
    missing: set[str] = set()
    for _attempt in range(MAX_SNAPSHOTS):
        snapshot.unlink(missing_ok=True)
        # First, as a file is stored before its row.
        take_snapshot(snapshot)
        for name in sorted(set(_stored_names("")) - _names_in(archive)):
            _add(archive, name)
        missing_before, missing = missing, files_needed_by(snapshot) - _names_in(archive)
        if missing <= missing_before:
            break
    return missing


def restore(source: Path, *, allow_missing_files: bool = False) -> int:
    """Restores a backup, never over a site, and returns its file count. It can be retried."""
    connect()
    if connection.introspection.table_names():
        setting = "WOLFMED_DATA_DIR to a new folder"
        if not settings.EMBEDDED:
            setting = "DATABASE_URL to a new database"
        raise CommandError(f"The database is not empty. Set {setting}, and restore into that.")
    with zipfile.ZipFile(source) as archive, TemporaryDirectory() as scratch:
        snapshot = Path(archive.extract(_checked_snapshot_name(archive), scratch))
        names = _names_in(archive)
        if not allow_missing_files and (missing := files_needed_by(snapshot) - names):
            raise _missing_files_error(str(source), missing, "restore")
        for name in names:
            with archive.open(_FILES + name) as file:
                default_storage.delete(name)
                default_storage.save(name, File(file))
        if settings.EMBEDDED:
            key = settings.DATA_DIR / _KEY
            key.touch(mode=0o600)
            key.write_bytes(archive.read(_KEY))
        load_snapshot(snapshot)
    return len(names)


def _checked_snapshot_name(archive: zipfile.ZipFile) -> str:
    """Returns the name of the backup's snapshot, or raises if this site cannot load the backup."""
    entries = set(archive.namelist())
    is_embedded = {SQLITE, _KEY} <= entries
    if not (is_embedded or POSTGRES in entries) or archive.testzip():
        raise zipfile.BadZipFile
    if settings.EMBEDDED and not is_embedded:
        raise CommandError(f"{archive.filename} is not a backup of an embedded deployment.")
    if is_embedded and not settings.EMBEDDED and archive.read(_KEY) != settings.SECRET_KEY.encode():
        raise CommandError(
            "SECRET_KEY must stay the embedded site's, which signed its citation links. "
            f"This prints it: unzip -p {archive.filename} {_KEY}"
        )
    return SQLITE if is_embedded else POSTGRES


def _missing_files_error(place: str, missing: set[str], action: str) -> CommandError:
    return CommandError(
        f"{place} lacks {len(missing)} of the files that the database needs, such as "
        f"{', '.join(sorted(missing)[:_NAMES_SHOWN])}. "
        f"To {action} everything else, add --allow-missing-files."
    )


def _names_in(archive: zipfile.ZipFile) -> set[str]:
    return {entry.removeprefix(_FILES) for entry in archive.namelist() if entry.startswith(_FILES)}


def _stored_names(folder: str) -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (posixpath.join(folder, name) for name in files)
    for path in (posixpath.join(folder, name) for name in folders):
        if path != _CACHE_FOLDER:
            yield from _stored_names(path)


def _add(archive: zipfile.ZipFile, name: str) -> None:
    """Adds a stored file to the archive, unless it has just been deleted."""
    try:
        file = default_storage.open(name)
    except FileNotFoundError:
        return
    with file, archive.open(_FILES + name, "w", force_zip64=True) as entry:
        shutil.copyfileobj(file, entry)
