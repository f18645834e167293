"""A pin is a sign and a URI, such as `#material://id`, that holds for a whole thread."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from rag.prompt.references import ATTACH, PICK
from resources.registry import access_resource
from resources.schemes.base import Resource
from wolfmed.accounts.models import User
from wolfmed.errors import NotFound


@dataclass(frozen=True)
class Pin:
    value: str
    # None once it is deleted or out of the student's reach.
    resource: Resource | None

    @property
    def sign(self) -> str:
        return self.value[:1]


def describe_pins(user: User, pins: Iterable[str]) -> list[Pin]:
    return [Pin(pin, _pinned(user, pin)) for pin in dict.fromkeys(pins)]


def _pinned(user: User, pin: str) -> Resource | None:
    if pin.startswith((ATTACH, PICK)):
        with suppress(NotFound):
            return access_resource(user, pin[1:])
    return None
