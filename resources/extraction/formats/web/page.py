"""Reads HTML. Nothing that it links to is fetched, and no script is run."""

import re
from base64 import b64decode
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from selectolax.lexbor import LexborHTMLParser, LexborNode

from resources.blocks.model import Block, Kind, Page, Style
from resources.blocks.runs import plain
from resources.extraction.characters.scripts import fraction
from resources.extraction.faults import Cause, Fault
from resources.extraction.formats.common.equations import equation_in_text
from resources.extraction.formats.common.findings import Findings, Read
from resources.extraction.formats.common.numerals import spell
from resources.extraction.formats.common.paragraphs import (
    as_heading,
    paragraph_blocks,
    with_typed_tables,
)
from resources.extraction.formats.common.spans import Span, shown_text
from resources.extraction.formats.common.tables import (
    on_one_line,
)
from resources.extraction.formats.office.package import number
from resources.extraction.formats.plain import decode
from resources.extraction.formats.web.looks import (
    Declarations,
    Look,
    StyleSheets,
    ems,
    is_hidden,
    look_of,
)
from resources.extraction.formats.web.notes import Notes, roles_of
from resources.extraction.formats.web.tables import table_of
from resources.extraction.repair import clean
from resources.extraction.result import Omitted

Load = Callable[[str], bytes | None]

_BLOCKS = re.compile(
    r"p|div|h[1-6]|[oud]l|li|d[td]|table|caption|pre|hr|blockquote|section|article|aside|main|body"
    r"|header|footer|nav|figure|figcaption|details|summary|address|center|form|fieldset|legend"
)
_NOT_TEXT = ("head", "script", "style", "template", "button", "rt", "rp", "datalist", "title")
_UNREAD = {"video": Omitted.MEDIA, "audio": Omitted.MEDIA, "svg": Omitted.PICTURE}
_UNREAD |= dict.fromkeys(("iframe", "frame", "object", "embed", "canvas"), Omitted.OBJECT)
_APPARATUS = {"nav", "navigation", "toc", "bibliography", "index", "contentinfo", "colophon"}
_NUMERALS = {"decimal": "1", "lower-alpha": "a", "upper-alpha": "A", "lower-roman": "i"}
_NUMERALS |= {"upper-roman": "I", "lower-latin": "a", "upper-latin": "A"}
_STEPS_A_LIST = 4


def read(path: str) -> Read:
    findings = Findings()
    blocks = html_blocks(parse(Path(path).read_bytes()), findings, lambda address: None)
    yield from findings.take()
    yield Page(blocks)


def fragment_blocks(html: str) -> list[Block]:
    """Returns the blocks of HTML that stands in another format, without its pictures."""
    blocks = html_blocks(LexborHTMLParser(html), Findings(), lambda address: None)
    return [block for block in blocks if block.kind != Kind.FIGURE]


def parse(data: bytes) -> LexborHTMLParser:
    if re.search(rb"<meta[^>]+charset", data[:1024], re.IGNORECASE):
        return LexborHTMLParser(data, encoding=True)
    if (text := decode(data)) is None:
        raise Fault(Cause.NOT_TEXT)
    return LexborHTMLParser(text)


def html_blocks(
    tree: LexborHTMLParser, findings: Findings, load: Load, notes: Notes | None = None
) -> list[Block]:
    """Returns a document's blocks. `load` gives a picture or a style sheet by its address."""
    reader = _Reader(tree, findings, load, notes or Notes.within(tree))
    return [] if tree.body is None else reader.content(tree.body, Look())


class _Reader:
    def __init__(self, tree: LexborHTMLParser, findings: Findings, load: Load, notes: Notes):
        self._findings, self._load, self._notes = findings, load, notes
        self._sheets = StyleSheets(tree, load)

    def content(self, parent: LexborNode, look: Look) -> list[Block]:
        """Returns the blocks in an element. Pictures and notes follow the line that they are in."""
        blocks: list[Block] = []
        spans: list[Span] = []
        extras: list[Block] = []
        for piece in (*self._pieces(parent, look), []):
            if isinstance(piece, Span):
                spans += [piece] if spans or piece.text != " " else []
            elif isinstance(piece, Block):
                extras.append(piece)
            else:
                blocks += with_typed_tables(paragraph_blocks(spans), self._findings)
                blocks += extras + piece
                spans, extras = [], []
        return blocks

    def _pieces(self, parent: LexborNode, look: Look) -> Iterator[Span | Block | list[Block]]:
        """Yields text, blocks that follow the line, and lists of blocks that end the line."""
        count = number(parent.attrs.sget("start"), 1) - 1
        for node in parent.iter(include_text=True):
            if node.is_text_node:
                text = node.text_content or ""
                yield self._span(
                    text if look.keeps_lines else re.sub(r"[ \t\r\n]+", " ", text), look
                )
                continue
            if not node.is_element_node or node.tag in _NOT_TEXT or self._notes.is_moved(node):
                continue
            declared = self._sheets.declared(node)
            display = declared.get("display", "")
            is_block = _BLOCKS.fullmatch(node.tag or "") or display in (
                "block",
                "flex",
                "list-item",
            )
            own = look_of(node, declared, look, is_inline=not is_block)
            if is_hidden(node, declared):
                hidden = (
                    self.content(node, own)
                    if is_block and "pagebreak" not in roles_of(node)
                    else []
                )
                yield from _marked(hidden, "is_hidden")
            elif display == "inline-block" and (stacked := self._stacked_fraction(node)):
                yield Span(stacked, own.style)
            elif not is_block or node.tag in ("img", "math", "svg", "input"):
                yield from self._inline(node, own)
            elif node.tag == "li":
                count = number(node.attrs.sget("value"), count + 1)
                yield _item(self.content(node, own), self._marker(parent, node, count))
            else:
                yield self._block(node, own, declared)

    def _inline(self, node: LexborNode, look: Look) -> Iterator[Span | Block | list[Block]]:
        attributes, tag = node.attrs, node.tag or ""
        if tag == "br":
            yield Span("\n")
        elif tag in ("img", "image"):
            address = (
                attributes.sget("src") or attributes.sget("href") or attributes.sget("xlink:href")
            )
            is_embedded = re.match(r"data:image/[^,]*;base64,", address)
            data = (
                b64decode(address.partition(",")[2] + "==") if is_embedded else self._load(address)
            )
            yield from self._findings.figure(data, attributes.sget("alt"))
        elif tag == "svg" and (image := node.css_first("image")):
            yield from self._inline(image, look)
        elif tag in _UNREAD:
            self._findings.omit(_UNREAD[tag])
        elif tag == "math":
            yield Span(equation_in_text(_as_element(node)), look.style)
        elif tag in ("input", "select"):
            yield self._span(_value_of(node), look)
        elif note := self._notes.take(node):
            marker, body = note
            yield Span(marker, Style.FOOTNOTE_SIGN, marker)
            yield Block(Kind.FOOTNOTE, on_one_line(self.content(body, Look())), marker=marker)
        elif not roles_of(node) & {"pagebreak", "backlink"}:
            yield from self._pieces(node, look)

    def _block(self, node: LexborNode, look: Look, declared: Declarations) -> list[Block]:
        tag = node.tag or ""
        if tag == "table":
            return table_of(node, look, self._sheets, self.content, self._findings)
        if tag == "pre" and node.css_first("s, del, strike, sup, sub") is None:
            return [Block(Kind.CODE, plain(clean(node.text()).strip("\n")))]
        blocks = self.content(node, look._replace(keeps_lines=look.keeps_lines or tag == "pre"))
        if re.fullmatch(r"h[1-6]", tag) and (
            runs := as_heading([b for b in blocks if b.kind == Kind.PARAGRAPH])
        ):
            others = [block for block in blocks if block.kind != Kind.PARAGRAPH]
            return [Block(Kind.HEADING, runs, level=int(tag[1])), *others]
        if tag == "dt":
            return _item(blocks, "•")
        if tag == "figure" and [block.kind for block in blocks] == [Kind.FIGURE, Kind.PARAGRAPH]:
            return [Block(Kind.FIGURE, blocks[1].runs, asset=blocks[0].asset)]
        steps = max(round(ems(declared.get("margin-left", ""))), 0)
        is_nested = tag == "dd" or (
            tag in ("ul", "ol") and node.parent and node.parent.tag in ("ul", "ol")
        )
        _indent(blocks, steps + (_STEPS_A_LIST if is_nested else 0))
        if tag == "blockquote":
            _marked(blocks, "is_quotation")
        return _marked(blocks, "is_apparatus") if _APPARATUS & {tag, *roles_of(node)} else blocks

    def _stacked_fraction(self, node: LexborNode) -> str:
        """Returns the fraction that two numbers draw, one above the other, or else nothing."""
        parts = [child for child in node.iter() if child.is_element_node]
        texts = [part.text().strip() for part in parts]
        are_stacked = all(
            part.tag == "div" or self._sheets.declared(part).get("display") == "block"
            for part in parts
        )
        if len(parts) != 2 or not are_stacked or not all(map(str.isdecimal, texts)):
            return ""
        # It may follow a whole number, which must not run into it.
        return fraction(texts[0], texts[1], before="0")

    def _marker(self, parent: LexborNode, item: LexborNode, count: int) -> str:
        for node in (item, parent):
            declared = self._sheets.declared(node)
            names = (declared.get("list-style-type") or declared.get("list-style", "")).split()
            numeral = next((_NUMERALS[name] for name in names if name in _NUMERALS), "")
            if numeral := numeral or node.attrs.sget("type"):
                return f"{spell(count, numeral)}." if len(numeral) == 1 else "•"
        return f"{count}." if parent.tag == "ol" else "•"

    def _span(self, text: str, look: Look) -> Span:
        return Span(shown_text(text, look.font, self._findings), look.style, look.link, look.rise)


def _item(blocks: list[Block], marker: str) -> list[Block]:
    _indent(blocks, _STEPS_A_LIST)
    if blocks and blocks[0].kind == Kind.PARAGRAPH:
        blocks[0].kind, blocks[0].marker, blocks[0].level = Kind.ITEM, marker, 0
    return blocks


def _indent(blocks: list[Block], steps: int) -> None:
    for block in blocks:
        block.level += steps if block.kind in (Kind.PARAGRAPH, Kind.ITEM) else 0


def _marked(blocks: list[Block], flag: str) -> list[Block]:
    for block in blocks:
        setattr(block, flag, True)
    return blocks


def _value_of(control: LexborNode) -> str:
    if control.tag == "select":
        chosen = control.css_first("option[selected]") or control.css_first("option")
        return chosen.text() if chosen else ""
    kind = control.attrs.sget("type").lower()
    if kind in ("checkbox", "radio"):
        return "☒ " if "checked" in control.attrs else "☐ "
    return control.attrs.sget("value") if kind in ("", "text", "number", "date") else ""


def _as_element(node: LexborNode) -> Element:
    attributes = {name: value or "" for name, value in node.attributes.items()}
    element = Element((node.tag or "").rpartition(":")[2], attributes)
    element.text = node.text(deep=False).strip("\n")
    element.extend(_as_element(child) for child in node.iter() if child.is_element_node)
    return element
