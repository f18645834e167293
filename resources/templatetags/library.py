from typing import Any

from django import template
from django.conf import settings

from resources.extraction.kinds import accepted_suffixes
from resources.library.materials.uploads import too_large_message
from resources.library.quota import MEGABYTE
from resources.schemes.materials import material_resource

register = template.Library()
register.filter("as_resource", material_resource)


@register.simple_tag
def upload_rules() -> dict[str, Any]:
    return {
        "accept": ",".join(accepted_suffixes()),
        "megabytes": settings.WOLFMED_MAX_FILE_MB,
        "max_bytes": str(settings.WOLFMED_MAX_FILE_MB * MEGABYTE),
        "too_large": too_large_message(),
    }
