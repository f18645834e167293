"""ArchivePaths inside an archive that unpack the same on every system."""

import re

_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*\u202a-\u202e\u2066-\u2069]')
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)", re.I)
_MAX_STEM_BYTES = 120


class ArchivePaths:
    def __init__(self) -> None:
        self._taken: set[str] = set()

    def reserve(self, folder: str, title: str, suffix: str = "") -> str:
        """Reserves and returns a path in the folder that no other has, in any letter case."""
        stem = _FORBIDDEN.sub("_", title).encode()[:_MAX_STEM_BYTES].decode(errors="ignore")
        stem = stem.strip(". ") or "_"
        if _WINDOWS_DEVICE.match(stem):
            stem = f"_{stem}"
        path, copy = f"{folder}/{stem}{suffix}", 1
        while path.casefold() in self._taken:
            copy += 1
            path = f"{folder}/{stem} ({copy}){suffix}"
        self._taken.add(path.casefold())
        return path

    def reserve_file(self, folder: str, name: str) -> str:
        stem, _dot, ending = name.rpartition(".")
        if not stem or not re.fullmatch(r"[A-Za-z0-9]{1,10}", ending):
            return self.reserve(folder, name)
        return self.reserve(folder, stem, f".{ending}")
