"""The kinds of file that can be read, and the quick check made at upload time."""

import re
import zipfile
from enum import StrEnum, auto
from pathlib import PurePath
from typing import IO

from django.conf import settings
from django.utils.translation import gettext as _

from resources.extraction.errors import ExtractionError, error_for
from resources.extraction.faults import Cause


class FileKind(StrEnum):
    PDF = auto()
    DOCX = auto()
    PPTX = auto()
    MARKDOWN = auto()
    TEXT = auto()
    IMAGE = auto()


_KINDS = {
    ".pdf": FileKind.PDF,
    ".docx": FileKind.DOCX,
    ".pptx": FileKind.PPTX,
    ".md": FileKind.MARKDOWN,
    ".markdown": FileKind.MARKDOWN,
    ".txt": FileKind.TEXT,
    ".jpg": FileKind.IMAGE,
    ".jpeg": FileKind.IMAGE,
    ".png": FileKind.IMAGE,
    ".webp": FileKind.IMAGE,
}
ACCEPTED_SUFFIXES = tuple(_KINDS)

_PICTURE = re.compile(rb"\xff\xd8\xff|\x89PNG\r\n|RIFF....WEBP", re.DOTALL)
_HEIC = re.compile(rb"....ftyp(?:hei[cx]|mif1)", re.DOTALL)
# Both the Office formats before 2007 and today's files with a password.
_OLE = b"\xd0\xcf\x11\xe0"
_OFFICE_FOLDERS = {"word/": FileKind.DOCX, "ppt/": FileKind.PPTX}


def identify(name: str, file: IO[bytes]) -> FileKind:
    """The kind that both the name and the content point to. Leaves the file at its start."""
    suffix = PurePath(name.strip()).suffix.lower()
    kind = _KINDS.get(suffix)
    if kind is None:
        raise _unsupported(suffix)
    try:
        file.seek(0)
        found = _recognise(file, expected=kind)
    finally:
        file.seek(0)
    if found == kind or (found is None and kind in (FileKind.MARKDOWN, FileKind.TEXT)):
        return kind
    raise _mislabelled(suffix, found)


def _recognise(file: IO[bytes], *, expected: FileKind) -> FileKind | None:
    head = file.read(1024)
    if not head:
        raise error_for(Cause.EMPTY)
    if _PICTURE.match(head):
        return FileKind.IMAGE
    if _HEIC.match(head):
        raise _unsupported(".heic")
    if head.startswith(_OLE):
        raise ExtractionError(
            _(
                "This Office file has a password or is in an old format. "
                "Save it as DOCX, PPTX or PDF without a password."
            )
        )
    if head.startswith(b"PK\x03\x04"):
        return _office_kind(file)
    # A PDF may have junk before its header, but a note may also mention one.
    if head.startswith(b"%PDF-") or (expected == FileKind.PDF and b"%PDF-" in head):
        return FileKind.PDF
    return None


def _office_kind(file: IO[bytes]) -> FileKind | None:
    try:
        with zipfile.ZipFile(file) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        raise error_for(Cause.DAMAGED) from None
    limit = settings.WOLFMED_MAX_UNPACKED_MB
    if sum(member.file_size for member in members) > limit * 1024 * 1024:
        raise ExtractionError(
            _("Unpacked, the file is larger than the limit of %(limit)s MB. Split it into parts.")
            % {"limit": limit}
        )
    for folder, kind in _OFFICE_FOLDERS.items():
        if any(member.filename.startswith(folder) for member in members):
            return kind
    return None


def _unsupported(suffix: str) -> ExtractionError:
    if suffix in (".doc", ".odt", ".rtf", ".pages"):
        message = _("%(suffix)s files cannot be read. Save the document as DOCX or PDF.")
    elif suffix in (".ppt", ".pps", ".ppsx", ".odp", ".key"):
        message = _("%(suffix)s files cannot be read. Save the presentation as PPTX or PDF.")
    elif suffix in (".heic", ".heif"):
        message = _(
            "%(suffix)s photos cannot be read. Export the photo as JPEG, or choose "
            "Most Compatible in the iPhone's camera settings."
        )
    else:
        message = _("This type of file cannot be read. Add one of these: %(accepted)s.")
    return ExtractionError(message % {"suffix": suffix, "accepted": ", ".join(ACCEPTED_SUFFIXES)})


def _mislabelled(suffix: str, found: FileKind | None) -> ExtractionError:
    if found is None:
        message = _(
            "The name ends in %(suffix)s, but the content is something else. "
            "Save or download the file again."
        )
    elif found == FileKind.IMAGE:
        message = _("The name ends in %(suffix)s, but this is a picture. Rename it to end in .jpg.")
    else:
        message = _(
            "The name ends in %(suffix)s, but the content is .%(found)s. "
            "Rename it to end in .%(found)s."
        )
    return ExtractionError(message % {"suffix": suffix, "found": found})
