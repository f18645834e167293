"""Turns what a reader yields into JSON values, and back."""

from base64 import b64decode, b64encode
from typing import Any

from resources.blocks.codec import pack_blocks, unpack_blocks
from resources.blocks.model import Page
from resources.extraction.result import Omission, Omitted, OutlineEntry, Picture


def encode(value: object) -> list[Any]:
    match value:
        case bytes():
            return ["bytes", b64encode(value).decode()]
        case Picture(data):
            return ["picture", b64encode(data).decode()]
        case Page(blocks, number, label, is_slide):
            return ["page", pack_blocks(blocks), number, label, is_slide]
        case Omission(kind, page):
            return ["omission", kind, page]
        case OutlineEntry(title, level, page):
            return ["entry", title, level, page]
    return ["value", value]


def decode(message: list[Any]) -> Any:
    match message:
        case ["bytes", data]:
            return b64decode(data)
        case ["picture", data]:
            return Picture(b64decode(data))
        case ["page", blocks, *fields]:
            return Page(unpack_blocks(blocks), *fields)
        case ["omission", kind, page]:
            return Omission(Omitted(kind), page)
        case ["entry", *fields]:
            return OutlineEntry(*fields)
    return message[1]
