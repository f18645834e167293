"""Reads EPUB books, chapter by chapter in the order of reading."""

import re
from functools import partial

from resources.blocks.model import Page
from resources.extraction.faults import Cause, Fault
from resources.extraction.formats.common.archive import Archive, parse_xml, resolve
from resources.extraction.formats.common.findings import Findings, Read
from resources.extraction.formats.office.package import first_value
from resources.extraction.formats.web.notes import Notes
from resources.extraction.formats.web.page import html_blocks, parse
from resources.extraction.result import Omitted

# XHTML may close any tag at once. To an HTML parser, "<title/>" would hold the whole chapter.
_EMPTY_ELEMENT = re.compile(rb"<(?!br\b)([\w:]+)((?:\s[^<>]*)?)/>")


def read(path: str) -> Read:
    with Archive(path) as book:
        findings = Findings()
        trees = {}
        for name, media_type in _chapters(book):
            data = book.member(name)
            if data is None:
                raise Fault(Cause.DAMAGED)
            if "html" in media_type:
                trees[name] = parse(_EMPTY_ELEMENT.sub(rb"<\1\2></\1>", data))
            else:
                findings.omit(Omitted.PICTURE)
        notes = Notes(trees)
        for name, tree in trees.items():
            blocks = html_blocks(tree, findings, partial(_load, book, name), notes)
            yield from findings.take()
            yield Page(blocks)


def _chapters(book: Archive) -> list[tuple[str, str]]:
    """Returns each chapter's name in the archive and its media type."""
    container = parse_xml(book.member("META-INF/container.xml") or b"")
    base = first_value([container], ".//rootfile", "full-path") or ""
    package = parse_xml(book.member(base) or b"")
    items = {
        item.get("id"): (resolve(base, item.get("href", "")), item.get("media-type", ""))
        for item in package.iter("item")
    }
    chapters = [items[each.get("idref")] for each in package.iter("itemref")]
    # Fonts are often scrambled too, in books that anyone may read.
    encryption = parse_xml(book.member("META-INF/encryption.xml") or b"<none/>")
    locked = {resolve("", each.get("URI", "")) for each in encryption.iter("CipherReference")}
    if any(name in locked for name, _ in chapters):
        raise Fault(Cause.COPY_PROTECTED)
    return chapters


def _load(book: Archive, chapter: str, address: str) -> bytes | None:
    return book.member(resolve(chapter, address))
