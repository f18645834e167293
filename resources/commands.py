from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from resources.access import rooms_of
from resources.models import Room
from wolfmed.accounts.models import User
from wolfmed.errors import UserError
from wolfmed.ops.commands import WolfmedCommand, find_user
from wolfmed.text import fold


def find_room(user: User, name: str | None) -> Room:
    rooms = rooms_of(user)
    if not name:
        return rooms[0]
    matches = [room for room in rooms if fold(name) in (fold(str(room)), str(room.pk))]
    if not matches:
        raise UserError(_("There is no room named “%(name)s”.") % {"name": name})
    if len(matches) > 1:
        ids = ", ".join(str(room.pk) for room in matches)
        raise UserError(_("Several rooms have that name. Give one id: %(ids)s.") % {"ids": ids})
    return matches[0]


class LibraryCommand(WolfmedCommand):
    """A command that works for one student in one room."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--user", required=True, metavar="EMAIL")
        parser.add_argument("--room", metavar="NAME", help="default: the personal room")
        parser.add_argument("--json", action="store_true", help="print JSON alone")

    @staticmethod
    def user_and_room(options: dict[str, Any]) -> tuple[User, Room]:
        user = find_user(options["user"])
        return user, find_room(user, options["room"])
