"""A source's text as HTML, with a quote marked."""

import re
from collections.abc import Callable
from itertools import groupby

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from resources.text.lists import MARKER, depth_of
from resources.text.tables import cells_of

# Private-use characters, which Markdown takes for letters and so carries through unchanged.
_START, _END = "\U0010fff0", "\U0010fff1"
_LINE_MARKS = re.compile(rf"(?:{MARKER}|>\s+|[|\s])*")
_LINK_TARGET = re.compile(r"\]\([^()\s]*\)?\Z")
_TAG = re.compile(r"(<[^>]*>)")
_HEADING = re.compile(r"(#{1,6}) (.*)")


def marked(text: str, span: tuple[int, int] | None, render: Callable[[str], str]) -> SafeString:
    """Returns `render(text)`, which must be safe HTML, with the span inside <mark> elements."""
    text = text.replace(_START, " ").replace(_END, " ")
    if span:
        start, end = _clear_of_markup(text, *span)
        html = render(f"{text[:start]}{_START}{text[start:end]}{_END}{text[end:]}")
        if html.count(_START) == html.count(_END) == 1:
            return mark_safe(_with_marks(html))
    return mark_safe(render(text))


def render_extracted(text: str) -> str:
    """Renders a file's text as HTML, not as Markdown: an asterisk in “2*5*10 mg” must stay."""
    blocks = []
    for opening, group in groupby(text.split("\n"), key=lambda line: line.lstrip(" ")[:2]):
        lines = [line for line in group if line.strip()]
        if opening == "- ":
            blocks.append(_render_list(lines))
        elif opening == "| ":
            rows = [_wrap_each("td", cells_of(line)) for line in lines]
            blocks.append(format_html("<table>{}</table>", _wrap_each("tr", list(rows))))
        else:
            blocks.extend(map(_render_paragraph, lines))
    return "".join(blocks)


def _render_list(lines: list[str]) -> SafeString:
    items: list[tuple[str, list[str]]] = []
    for line in lines:
        if items and depth_of(line) > depth_of(items[-1][0]):
            items[-1][1].append(line)
        else:
            items.append((line, []))
    contents: list[str] = [
        format_html("{}{}", line.lstrip(" ")[2:], _render_list(nested) if nested else "")
        for line, nested in items
    ]
    return format_html("<ul>{}</ul>", _wrap_each("li", contents))


def _wrap_each(tag: str, contents: list[str]) -> SafeString:
    return format_html_join("", "<{0}>{1}</{0}>", ((tag, content) for content in contents))


def _render_paragraph(line: str) -> SafeString:
    heading = _HEADING.match(line)
    return _wrap_each(f"h{len(heading[1])}", [heading[2]]) if heading else _wrap_each("p", [line])


def _clear_of_markup(text: str, start: int, end: int) -> tuple[int, int]:
    """Narrows the span so that its ends break no list, table or link."""
    if marks := _LINE_MARKS.match(text, text.rfind("\n", 0, start) + 1, end):
        start = max(start, marks.end())
    quoted = text[start:end].rstrip("| \n")
    return start, start + len(_LINK_TARGET.sub("", quoted).rstrip("]"))


def _with_marks(html: str) -> str:
    before, _, rest = html.partition(_START)
    inside, _, after = rest.partition(_END)
    pieces = (
        piece if piece.startswith("<") or not piece.strip() else f"<mark>{piece}</mark>"
        for piece in _TAG.split(inside)
    )
    return before + "".join(pieces) + after
