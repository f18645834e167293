from typing import Any

from django.core.management import CommandParser

from wolfmed.accounts.tokens import create_token
from wolfmed.ops.commands import WolfmedCommand, find_user


class Command(WolfmedCommand):
    help = "Make a token for the API and MCP, and print it once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--user", required=True, metavar="EMAIL")
        parser.add_argument("--name", default="", help="shown on the account page")
        parser.add_argument("--json", action="store_true", help="print JSON alone")

    def handle(self, *args: Any, **options: Any) -> None:
        token = create_token(find_user(options["user"]), options["name"])
        if options["json"]:
            self.write_json({"token": token})
        else:
            self.stdout.write(token)
