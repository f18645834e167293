from collections.abc import Callable, Iterable
from typing import TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet

from wolfmed.errors import NotFound

Row = TypeVar("Row", bound=Model)
Found = TypeVar("Found")


def one_of(permitted: QuerySet[Row], outside_id: UUID | str) -> Row:
    """The core of every access function: a malformed id is as missing as an unknown one."""
    return one_found(lambda key: permitted.filter(pk=key), outside_id)


def one_found(find: Callable[[UUID], Iterable[Found]], outside_id: UUID | str) -> Found:
    try:
        key = UUID(str(outside_id))
    except ValueError:
        raise NotFound from None
    for row in find(key):
        return row
    raise NotFound
