from pathlib import Path
from typing import Any, cast

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from resources.commands import LibraryCommand
from tools.catalog import utworz
from tools.core.arguments import validated
from tools.core.parallel import is_service_failure
from tools.management.bulk import OutputFolder, WrittenTest
from tools.management.named_sources import open_source, source_names
from tools.management.terminal import terminal_reporter
from wolfmed.errors import UserError
from wolfmed.llm.errors import ModelError

_PASSED_ON = ("questionCount", "difficulty", "options", "lang", "category")


class Command(LibraryCommand):
    help = "Write one Wolfmed JSON test for each source. Run it again to finish what is left."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("sources", nargs="+", metavar="PATH_OR_URI")
        parser.add_argument("--out", required=True, type=Path, metavar="DIR")
        parser.add_argument("--count", dest="questionCount", metavar="N", help="default: 10")
        parser.add_argument("--difficulty", help="easy, medium (default) or hard")
        parser.add_argument("--options", metavar="N", help="2 to 5; default: 4")
        parser.add_argument("--lang", help="pl (default) or en")
        parser.add_argument("--category", help="default: medycyna")
        parser.add_argument(
            "--rate", type=float, default=10, metavar="N", help="requests a minute; default: 10"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        user, room = self.user_and_room(options)
        arguments = validated(utworz.TOOL, {name: options[name] for name in _PASSED_ON})
        if not options["rate"] > 0:
            raise UserError(_("The rate must be above zero."))
        names = source_names(options["sources"])
        exam = cast(utworz.ExamArguments, arguments)
        folder = OutputFolder(options["out"], user, room, exam, options["rate"])
        failures = []
        for number, name in enumerate(names, 1):
            try:
                resource = open_source(user, room, name)
                with terminal_reporter(f"{number}/{len(names)} {resource.title}") as reporter:
                    written = folder.write_test(resource, reporter)
            except UserError as error:
                failures.append(f"{name}: {error}")
                self._show_failure(name, error, as_json=options["json"])
                if isinstance(error, ModelError) and is_service_failure(error):
                    message = _("%(cause)s Run the same command again to carry on.")
                    raise UserError(message % {"cause": error}) from None
            else:
                self._show(name, written, as_json=options["json"])
        if failures:
            message = _("Sources that failed: %(failed)d of %(all)d. %(first)s")
            counts = {"failed": len(failures), "all": len(names)}
            raise UserError(message % {**counts, "first": failures[0]})
        folder.forget_replies()

    def _show(self, name: str, written: WrittenTest, *, as_json: bool) -> None:
        outcome = written.outcome
        if as_json:
            self.write_json(
                {
                    "source": name,
                    "status": "skipped" if written.resumed else "written",
                    "file": str(written.path),
                    "id": outcome.artifact.id,
                    "questions": written.questions,
                    "notices": outcome.notices,
                }
            )
        else:
            said = [_("Already made.")] if written.resumed else [outcome.summary, *outcome.notices]
            self.stdout.write(" ".join([f"{written.path}:", *said]))

    def _show_failure(self, name: str, error: UserError, *, as_json: bool) -> None:
        if as_json:
            self.write_json({"source": name, "status": "failed", "notices": [str(error)]})
        else:
            self.stdout.write(f"{name}: {error}")
