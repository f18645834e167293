"""Builds Office files from their XML, and lists what a reader gives for them."""

import io
import zipfile
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from resources.blocks.model import Block, Kind, Page
from resources.extraction.result import Omission, Picture

_BASE = "http://schemas.openxmlformats.org"
RELATIONS = f"{_BASE}/officeDocument/2006/relationships"
_NAMESPACES = {
    "w": f"{_BASE}/wordprocessingml/2006/main",
    "wp": f"{_BASE}/drawingml/2006/wordprocessingDrawing",
    "a": f"{_BASE}/drawingml/2006/main",
    "c": f"{_BASE}/drawingml/2006/chart",
    "dgm": f"{_BASE}/drawingml/2006/diagram",
    "pic": f"{_BASE}/drawingml/2006/picture",
    "p": f"{_BASE}/presentationml/2006/main",
    "m": f"{_BASE}/officeDocument/2006/math",
    "mc": f"{_BASE}/markup-compatibility/2006",
    "r": RELATIONS,
    "a14": "http://schemas.microsoft.com/office/drawing/2010/main",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "o": "urn:schemas-microsoft-com:office:office",
}
XMLNS = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in _NAMESPACES.items())


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def saved(document):
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def png(size=(40, 20)):
    Image.new("RGB", size, "red").save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def tag(name, content):
    return f"<{name} {XMLNS}>{content}</{name}>"


def word_file(body, **parts):
    """Each part's name is its relationship's id and type too."""

    def relations(targets):
        listed = (
            f'<Relationship Id="{k}" Type="{RELATIONS}/{k}" Target="{v}"/>' for k, v in targets
        )
        return tag("Relationships", "".join(listed))

    return zipped(
        {
            "_rels/.rels": relations([("officeDocument", "word/document.xml")]),
            "word/document.xml": tag("w:document", f"<w:body>{body}</w:body>"),
            "word/_rels/document.xml.rels": relations((name, name) for name in parts),
            **{f"word/{name}": data for name, data in parts.items()},
        }
    )


def as_strict(data):
    members = unzipped(data)
    for name in [name for name in members if name.endswith((".xml", ".rels"))]:
        for family in ("wordprocessingml", "presentationml", "drawingml", "officeDocument"):
            usual, strict = f"{_BASE}/{family}/2006", f"http://purl.oclc.org/ooxml/{family}"
            members[name] = members[name].replace(usual.encode(), strict.encode())
    return zipped(members)


@dataclass
class Reading:
    blocks: list[Block]
    pictures: dict[str, bytes]
    omissions: list[Omission]

    @property
    def lines(self):
        """What each block states, after a sign of its kind."""
        shown = (block for block in self.blocks if block.text and not block.is_hidden)
        return [_line(block) for block in shown]

    @property
    def omitted(self):
        return [omission.kind for omission in self.omissions]


def read_with(reader, data, **limits):
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "file").write_bytes(data)
        found = list(reader(str(path), **limits))
    return Reading(
        [block for each in found if isinstance(each, Page) for block in each.blocks],
        {each.key: each.data for each in found if isinstance(each, Picture)},
        [each for each in found if isinstance(each, Omission)],
    )


def _line(block):
    signs = {
        Kind.HEADING: "#" * block.level,
        Kind.ITEM: block.marker,
        Kind.FOOTNOTE: f"[^{block.marker}]",
        Kind.ANNOTATION: "//",
        Kind.FIGURE: "!",
    }
    return f"{signs.get(block.kind, '')} {block.text}".strip()
