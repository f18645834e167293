from typing import Any

from django import template
from django.urls import NoReverseMatch, reverse

from resources.access import rooms_of
from resources.current_room import current_room, remember_room

register = template.Library()


@register.inclusion_tag("rag/sidebar.html", takes_context=True)
def sidebar(context: template.RequestContext) -> dict[str, Any]:
    request = context["request"]
    rooms = rooms_of(request.user)
    room = context.get("room") or current_room(request, rooms)
    remember_room(request, room)
    inherited = {name: context[name] for name in ("request", "LANGUAGES", "LANGUAGE_CODE")}
    return {**inherited, "rooms": rooms, "room": room}


@register.inclusion_tag("rag/nav_link.html", takes_context=True)
def nav_link(
    context: template.Context, route: str, icon_name: str, label: str, *args: Any
) -> dict[str, Any]:
    try:
        url = reverse(route, args=args)
    except NoReverseMatch:
        url = "/"
    is_current = url == context["request"].path
    return {"url": url, "icon_name": icon_name, "label": label, "is_current": is_current}
