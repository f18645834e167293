from typing import TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet

from wolfmed.errors import NotFound

Row = TypeVar("Row", bound=Model)


def one_of(permitted: QuerySet[Row], outside_id: UUID | str) -> Row:
    """The core of every access function: a malformed id is as missing as an unknown one."""
    try:
        key = UUID(str(outside_id))
    except ValueError:
        raise NotFound from None
    for row in permitted.filter(pk=key):
        return row
    raise NotFound
