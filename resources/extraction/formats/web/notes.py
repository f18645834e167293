"""Finds the footnotes of web pages and e-books, which are links to a place further on."""

import re
from collections.abc import Mapping

from selectolax.lexbor import LexborHTMLParser, LexborNode

from resources.extraction.formats.common.archive import resolve

_NOTE_ROLES = {"footnote", "endnote", "rearnote", "note"}
_NOTE_TAGS = ("li", "p", "aside", "div", "dd")
_SIGN = re.compile(r"\[?(?:\d{1,4}|[a-z]|[ivx]+|\*+|†)[\])]?")
_MAX_NOTE_CHARS = 2000


class Notes:
    """The notes of a set of documents, each of which is read once, beside its first sign."""

    def __init__(self, trees: Mapping[str, LexborHTMLParser]) -> None:
        self._count = 0
        self._bodies: dict[int, LexborNode] = {}
        self._moved: set[int] = set()
        targets = {
            (name, node.attrs.sget("id") or node.attrs.sget("name")): node
            for name, tree in trees.items()
            for node in tree.css("[id], a[name]")
        }
        for name, tree in trees.items():
            for link in tree.css("a[href*='#']"):
                address, _, anchor = link.attrs.sget("href").partition("#")
                target = targets.get((resolve(name, address) if address else name, anchor))
                if target is not None:
                    self._consider(link, target)

    @classmethod
    def within(cls, tree: LexborHTMLParser) -> "Notes":
        return cls({"": tree})

    def is_moved(self, node: LexborNode) -> bool:
        """Tells whether the element is a note or its link back, and so is not read in place."""
        return node.mem_id in self._moved

    def take(self, link: LexborNode) -> tuple[str, LexborNode] | None:
        """Returns the marker and the body of the note that a link is the sign of."""
        if (body := self._bodies.pop(link.mem_id, None)) is None:
            return None
        self._count += 1
        return str(self._count), body

    def _consider(self, link: LexborNode, target: LexborNode) -> None:
        around: LexborNode | None = link
        while around is not None:
            if around.mem_id in self._moved:
                if not _has_words(link):
                    self._moved.add(link.mem_id)
                return
            around = around.parent
        body: LexborNode | None = target
        while body is not None and body.tag not in _NOTE_TAGS:
            body = body.parent
        if body is None or len(body.text()) > _MAX_NOTE_CHARS or body.css_first("h1, h2, h3"):
            return
        sign = link.text().strip()
        is_raised = link.css_first("sup") or (link.parent and link.parent.tag == "sup")
        is_named = "noteref" in roles_of(link) or roles_of(body) & _NOTE_ROLES
        # A style sheet may be what raises the sign. The note then opens with the same one.
        is_repeated = body.text().split()[:1] in ([sign], [f"{sign}."]) and body.tag != "li"
        is_marked = is_raised or is_repeated or sign[:1] == "["
        is_sign = is_named or (_SIGN.fullmatch(sign) and is_marked)
        if is_sign and all(each.mem_id != link.mem_id for each in body.css("a")):
            self._bodies[link.mem_id] = body
            self._moved.add(body.mem_id)


def roles_of(node: LexborNode) -> set[str]:
    names = f"{node.attrs.sget('epub:type')} {node.attrs.sget('role')}".split()
    return {name.removeprefix("doc-") for name in names}


def _has_words(link: LexborNode) -> bool:
    return bool(re.search(r"[^\W\d_]{2}", link.text()))
