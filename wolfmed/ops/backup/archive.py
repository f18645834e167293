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
from wolfmed.ops.backup.snapshots import load_snapshot, snapshot_name, take_snapshot

_FILES = "files/"
_KEY = "secret_key"
# Page images are drawn again when they are asked for.
_CACHE_FOLDER = "pages"


def back_up(target: Path) -> int:
    """Writes a backup, also of a running site, and returns the number of files in it."""
    connect()
    if not connection.introspection.table_names():
        raise CommandError("The database is empty. Check WOLFMED_DATA_DIR and DATABASE_URL.")
    if target.exists():
        raise CommandError(f"{target} exists already.")
    with TemporaryDirectory(dir=target.parent, prefix=".wolfmed-") as scratch:
        snapshot, draft = Path(scratch, snapshot_name()), Path(scratch, "draft.zip")
        # First: a file is stored before its row, so every row will find its file.
        take_snapshot(snapshot)
        with zipfile.ZipFile(draft, "w") as archive:
            archive.write(snapshot, snapshot.name, zipfile.ZIP_DEFLATED)
            if settings.EMBEDDED:
                archive.writestr(_KEY, settings.SECRET_KEY)
            count = sum(_add(archive, name) for name in _stored_names(""))
        draft.chmod(0o600)
        draft.rename(target)
    return count


def restore(source: Path) -> int:
    """Restores a backup, never over a site, and returns its file count. It can be retried."""
    connect()
    if connection.introspection.table_names():
        setting = "WOLFMED_DATA_DIR to a new folder"
        if not settings.EMBEDDED:
            setting = "DATABASE_URL to a new database"
        raise CommandError(f"The database is not empty. Set {setting}, and restore into that.")
    with zipfile.ZipFile(source) as archive, TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        if snapshot_name() not in archive.namelist():
            kind = "an embedded" if settings.EMBEDDED else "a full"
            raise CommandError(f"{source} is not a backup of {kind} deployment.")
        if damaged := archive.testzip():
            raise zipfile.BadZipFile(damaged)
        entries = [name for name in archive.namelist() if name.startswith(_FILES)]
        for entry in entries:
            with archive.open(entry) as file:
                default_storage.delete(entry.removeprefix(_FILES))
                default_storage.save(entry.removeprefix(_FILES), File(file))
        if settings.EMBEDDED:
            key = settings.DATA_DIR / _KEY
            key.touch(mode=0o600)
            key.write_bytes(archive.read(_KEY))
        load_snapshot(Path(archive.extract(snapshot_name(), scratch)))
    return len(entries)


def _stored_names(folder: str) -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (posixpath.join(folder, name) for name in files)
    for path in (posixpath.join(folder, name) for name in folders):
        if path != _CACHE_FOLDER:
            yield from _stored_names(path)


def _add(archive: zipfile.ZipFile, name: str) -> bool:
    """Adds a stored file to the archive, or returns False if it has just been deleted."""
    try:
        file = default_storage.open(name)
    except FileNotFoundError:
        return False
    with file, archive.open(_FILES + name, "w", force_zip64=True) as entry:
        shutil.copyfileobj(file, entry)
    return True
