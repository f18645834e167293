import re
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from django import template

from tools.study.models import AttemptItem
from tools.study.models.collections import Asked

register = template.Library()

_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Option:
    index: int
    letter: str
    text: str
    is_key: bool
    is_chosen: bool


@register.filter
def options(asked: Asked) -> list[Option]:
    chosen = asked.chosen if isinstance(asked, AttemptItem) else []
    return [
        Option(index, ascii_uppercase[index], text, index in asked.correct, index in chosen)
        for index, text in enumerate(asked.options)
    ]


@register.filter
def explains(item: Any) -> bool:
    """Tells whether the item's explanation says more than its quote, whole or shortened."""
    explanation, quote = getattr(item, "explanation", ""), getattr(item.citation, "quote", "")
    quoted = iter(_WORD.findall(quote.lower()))
    return not all(word in quoted for word in _WORD.findall(explanation.lower()))


@register.filter
def unsourced(items: Any) -> bool:
    return any(item.source is None for item in items)
