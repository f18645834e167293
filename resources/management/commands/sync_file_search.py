from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.utils.translation import gettext as _

from resources.file_search.sync import store_to_sync, sync
from wolfmed.errors import UserError
from wolfmed.llm.file_search import file_search_available
from wolfmed.ops.commands import WolfmedCommand


class Command(WolfmedCommand):
    help = "Make a Gemini File Search store equal to the folder of course documents."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--timeout", type=float, default=300, help="seconds to wait for each document"
        )
        parser.add_argument("--json", action="store_true", help="print JSON alone")

    def handle(self, *args: Any, **options: Any) -> None:
        if not file_search_available():
            raise UserError(_("File Search needs Gemini as the model. Set GOOGLE_API_KEY."))
        store = store_to_sync()
        if not settings.WOLFMED_FILE_SEARCH_STORE:
            setting = f"WOLFMED_FILE_SEARCH_STORE={store.name}"
            self.stderr.write(_("To search this store, set %(setting)s") % {"setting": setting})
        failed = []
        for change in sync(store, timeout=options["timeout"]):
            if options["json"]:
                self.write_json({"store": store.name, **asdict(change)})
            else:
                self.stdout.write(f"{change.action:10}{change.uri} {change.cause}".rstrip())
            if change.action == "failed":
                failed.append(change.uri)
        if failed:
            message = _("Not synchronised: %(documents)s. Run the command again.")
            raise UserError(message % {"documents": ", ".join(failed)})
