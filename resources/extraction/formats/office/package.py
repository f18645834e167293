"""The parts of a Word, PowerPoint or Excel file, and the relationships between them."""

import posixpath
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from xml.etree.ElementTree import Element

from resources.extraction.faults import Cause, Fault
from resources.extraction.formats.common.archive import Archive, parse_xml, resolve
from resources.extraction.formats.common.spans import web_link


class Part:
    def __init__(self, archive: Archive, name: str) -> None:
        self._archive = archive
        self.name = name

    def read(self) -> bytes | None:
        return self._archive.member(self.name)

    @cached_property
    def root(self) -> Element:
        return parse_xml(self.read() or b"<absent/>")

    def related(self, relation_id: str | None) -> "Part | None":
        """Returns the part that an id refers to. What is outside the file is never opened."""
        relation = self._relations.get(relation_id)
        if relation is None or relation.get("TargetMode") == "External":
            return None
        return Part(self._archive, resolve(self.name, relation.get("Target", "")))

    def of_type(self, name: str) -> "Part":
        """Returns the related part of a type such as "styles", or an empty part."""
        types = ((key, each.get("Type", "")) for key, each in self._relations.items())
        found = (self.related(key) for key, kind in types if kind.endswith(f"/{name}"))
        return next(filter(None, found), Part(self._archive, "absent"))

    def link(self, relation_id: str | None) -> str:
        return web_link(self._relations.get(relation_id, Element("absent")).get("Target", ""))

    @cached_property
    def _relations(self) -> dict[str | None, Element]:
        folder, name = posixpath.split(self.name)
        listing = Part(self._archive, posixpath.join(folder, "_rels", f"{name}.rels"))
        return {relation.get("Id"): relation for relation in listing.root}


@contextmanager
def open_document(path: str, root_tag: str) -> Iterator[Part]:
    """Opens the file's main part."""
    with Archive(path) as archive:
        main = Part(archive, "").of_type("officeDocument")
        if main.root.tag != root_tag:
            raise Fault(Cause.DAMAGED)
        yield main


def value_at(element: Element | None, path: str, attribute: str = "val") -> str | None:
    """Returns a setting's value: None when it is absent, and empty when it has none."""
    found = None if element is None else element.find(path)
    return None if found is None else found.get(attribute, "")


def first_value(sources: Iterable[Element | None], path: str, attribute: str = "val") -> str | None:
    """Returns the attribute from the first of the sources that sets it."""
    found = (source.find(path) for source in sources if source is not None)
    values = (element.get(attribute) for element in found if element is not None)
    return next((value for value in values if value is not None), None)


def is_on(value: str | None) -> bool:
    return value not in (None, "0", "false", "off", "none")


def number(value: str | None, default: int = 0) -> int:
    try:
        return int(float(value or ""))
    except (ValueError, OverflowError):
        return default


def share(value: str | None) -> float:
    """Returns "30000", or "30%" as Strict files write it, as 0.3."""
    return float(value[:-1]) / 100 if value and value.endswith("%") else number(value) / 100_000


def outermost(element: Element, *tags: str) -> Iterator[Element]:
    """Yields the descendants with those tags, whatever wraps them, but not their descendants."""
    for child in element:
        if child.tag in tags:
            yield child
        else:
            yield from outermost(child, *tags)


def theme_fonts(theme: Part) -> dict[str, str]:
    """Returns the "major" font, which headings use, and the "minor" one."""
    return {
        role: value_at(theme.root, f".//{role}Font/latin", "typeface") or ""
        for role in ("major", "minor")
    }
