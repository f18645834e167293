"""Takes out the links that LibreOffice follows even when its settings forbid it."""

import re
import zipfile
from pathlib import Path

_REFERENCE = re.compile(rb"""(:href\s*=\s*)(["'])(.*?)\2""", re.DOTALL)
_FIELD_CODE = rb"\fldinst"
# A field that draws a symbol, an equation or a form's box, and goes on to name nothing else.
_DRAWING_FIELD = re.compile(
    rb"(?:\\[a-z]+-?\d*|[\s{}])*(?:SYMBOL|EQ|FORM[A-Z]+)\b(?:(?!INCLUDE).)*", re.DOTALL
)


def remove_links(path: Path) -> None:
    if path.suffix == ".rtf":
        first, *fields = path.read_bytes().split(_FIELD_CODE)
        # Under an unknown name the code is skipped, and the field's stored result is kept.
        named = ((_FIELD_CODE if _DRAWING_FIELD.fullmatch(f) else rb"\skipped") + f for f in fields)
        path.write_bytes(first + b"".join(named))
    elif path.suffix in (".odt", ".odp"):
        _keep_inner_references(path)


def _keep_inner_references(path: Path) -> None:
    copy = path.with_suffix(".zip")
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(copy, "w") as target:
        names = source.namelist()
        inner = {part.encode() for name in names for part in (name, name.rpartition("/")[0])}
        inner = {name for name in inner if not re.search(rb"^/|\.\.|[:&%\\]", name)}

        def kept(found: re.Match[bytes]) -> bytes:
            is_inner = found[3].removeprefix(b"./").removesuffix(b"/") in inner
            return found[0] if is_inner else found[1] + b'""'

        for name in names:
            data = source.read(name)
            target.writestr(name, _REFERENCE.sub(kept, data) if name.endswith(".xml") else data)
    copy.replace(path)
