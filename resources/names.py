from django.utils.translation import gettext as _

from wolfmed.errors import LimitExceeded, UserError
from wolfmed.text import storable

MAX_TITLE_CHARS = 255


def clean_name(name: str, limit: int = MAX_TITLE_CHARS) -> str:
    """What a student typed to name a note, file or room, on one line."""
    cleaned = " ".join(storable(name).split())
    if not cleaned:
        raise UserError(_("Enter a name."))
    if len(cleaned) > limit:
        raise LimitExceeded(
            _("The name is longer than the limit of %(limit)s characters.") % {"limit": limit}
        )
    return cleaned
