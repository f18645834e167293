import json
from collections.abc import Sequence

from django import template
from django.utils.translation import gettext as _

from rag.prompt.pins import describe_pins
from wolfmed.accounts.models import User

register = template.Library()


@register.simple_tag
def pins_json(user: User, pins: Sequence[str] | None) -> str:
    """Returns the thread's pins as the JSON that static/js/prompt/pins.js takes."""
    return json.dumps(
        [
            {
                "value": pin.value,
                "label": pin.sign + pin.resource.title if pin.resource else _("Deleted document"),
                "gone": not pin.resource,
            }
            for pin in describe_pins(user, pins or ())
        ]
    )
