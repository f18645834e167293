"""Opens the ZIP archives of XML that Office files and e-books are."""

import posixpath
import zipfile
from functools import cache
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring


class Archive(zipfile.ZipFile):
    def __init__(self, path: str) -> None:
        super().__init__(path)
        self._names = {unquote(name).replace("\\", "/").lower(): name for name in self.namelist()}

    def member(self, name: str) -> bytes | None:
        stored = self._names.get(name.lower())
        return None if stored is None else self.read(stored)


def resolve(base: str, reference: str) -> str:
    """Returns the name of the member that the member `base` refers to."""
    name = posixpath.join("/", posixpath.dirname(base), unquote(reference.partition("#")[0]))
    return posixpath.normpath(name).lstrip("/")


def parse_xml(data: bytes) -> Element:
    """Returns the tree with bare names, since Strict Office files differ only in namespaces.

    An attribute that names a relationship keeps the prefix "r:". Where the file offers newer
    content and a fallback, the newer content stands in the place of both.
    """
    root = fromstring(data)
    offering = []
    for element in root.iter():
        element.tag = _bare(element.tag)
        if element.attrib:
            element.attrib = {_bare(name): value for name, value in element.items()}
        offering += [(element, each) for each in element if each.tag.endswith("}AlternateContent")]
    for parent, offer in reversed(offering):
        at = list(parent).index(offer)
        parent[at : at + 1] = list(offer[0]) if len(offer) else []
    return root


@cache
def _bare(name: str) -> str:
    namespace, _, local = name.rpartition("}")
    is_relation = namespace.endswith("/relationships") and "/officeDocument/" in namespace
    return f"r:{local}" if is_relation else local
