from typing import TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet

from wolfmed.errors import NotFound

Row = TypeVar("Row", bound=Model)


def one_of(permitted: QuerySet[Row], outside_id: UUID | str) -> Row:
    """Returns the permitted row with this id, or raises NotFound, also for a malformed id."""
    try:
        key = UUID(str(outside_id))
    except ValueError:
        raise NotFound from None
    for row in permitted.filter(pk=key):
        return row
    raise NotFound
