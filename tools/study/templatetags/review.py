from typing import Any

from django import template

from tools.study.review.holding import count_held
from tools.study.review.queue import Queue

register = template.Library()


@register.inclusion_tag("study/review/due_today.html", takes_context=True)
def due_today(context: template.Context) -> dict[str, Any]:
    return {"counts": Queue(context["request"].user).counts()}


@register.inclusion_tag("study/held/notice.html", takes_context=True)
def held_notice(context: template.Context) -> dict[str, Any]:
    return {"count": count_held(context["request"].user)}
