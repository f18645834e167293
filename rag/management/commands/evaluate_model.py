from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.utils.translation import gettext as _

from rag.evaluation import evaluate_model, report_lines
from tools.management.named_sources import source_names
from wolfmed.errors import UserError
from wolfmed.ops.commands import WolfmedCommand

_MOST = 100


class Command(WolfmedCommand):
    help = "Measure the configured model on these sources. They are sent to it; nothing is kept."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("sources", nargs="+", metavar="FILE", help="or a folder, or docs://…")
        parser.add_argument(
            "--questions", type=int, default=20, metavar="N", help="to write; default: 20"
        )
        parser.add_argument(
            "--answers", type=int, default=5, metavar="N", help="prompts to answer; default: 5"
        )
        parser.add_argument(
            "--quotes",
            type=int,
            default=_MOST,
            metavar="N",
            help="each with a true and a false claim to judge; default: 100",
        )
        parser.add_argument("--lang", choices=("pl", "en"), default="pl", help="default: pl")
        parser.add_argument("--json", action="store_true", help="print JSON alone")

    def handle(self, *args: Any, **options: Any) -> None:
        limits = {"questions": _MOST, "answers": min(_MOST, settings.WOLFMED_MAX_RUNS_PER_HOUR)}
        for name, most in (limits | {"quotes": _MOST}).items():
            if not 1 <= options[name] <= most:
                message = _("--%(option)s takes a number from 1 to %(most)d.")
                raise UserError(message % {"option": name, "most": most})
        result = evaluate_model(
            source_names(options["sources"]),
            questions=options["questions"],
            answers=options["answers"],
            quotes=options["quotes"],
            language=options["lang"],
        )
        if options["json"]:
            self.write_json(asdict(result))
        else:
            self.stdout.write("\n".join(report_lines(result)))
