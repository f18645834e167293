from typing import Any

from django import template

from tools.study.review.queue import Queue

register = template.Library()


@register.inclusion_tag("study/review/due_today.html", takes_context=True)
def due_today(context: template.Context) -> dict[str, Any]:
    return {"counts": Queue(context["request"].user).counts()}
