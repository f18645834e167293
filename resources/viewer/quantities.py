"""How the viewer shows a scanned quantity that is unsure, or whose value was typed."""

from typing import Any

from django.urls import reverse

from resources.blocks.model import Run, Style
from resources.blocks.quoting import QuotedRun
from resources.blocks.scanned import is_scanned_quantity, ordinal_of
from resources.models import Material


def quantity_context(material: Material, page: int | None, run: Run) -> dict[str, Any]:
    """Returns what `sources/quantity.html` takes. The doubtful reading is never shown."""
    can_type = material.room.can_edit and is_scanned_quantity(run)
    return {
        "value": "" if run.style & Style.UNSURE else run.text,
        "is_quoted": isinstance(run, QuotedRun),
        "picture": reverse("asset", args=[material.pk, run.asset]) if run.asset else "",
        "action": reverse("type_value", args=[material.pk]) if can_type else "",
        "fields": {"page": page or "", "line": run.asset, "ordinal": can_type and ordinal_of(run)},
    }
