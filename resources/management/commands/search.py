import sys
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from resources.citations.citation import Citation
from resources.commands import LibraryCommand
from resources.registry import list_resources
from resources.search.finding import Findings, Hit, find
from resources.search.query import checked_query
from resources.search.snippets import best_snippets
from wolfmed.errors import UserError


class Command(LibraryCommand):
    help = "Search a room's materials and notes, and the course documents."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--limit", type=int, default=8, metavar="N", help="hits a query")
        parser.add_argument(
            "query", nargs="*", metavar="QUERY", help="default: a query a line on standard input"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["limit"] < 1:
            raise UserError(_("The limit must be at least 1."))
        resources = list_resources(*self.user_and_room(options))
        for line in [" ".join(options["query"])] if options["query"] else sys.stdin:
            query = checked_query(line.removeprefix("\ufeff"))
            found = find(resources, query, limit=options["limit"], log=self.stderr.write)
            for remark in found.reading.remarks:
                self.stderr.write(remark)
            # An empty line gets its answer too, so that lines in and lines out stay in step.
            if options["json"]:
                self.write_json({"query": query, "hits": [_as_json(hit) for hit in found.hits]})
            elif query:
                self._show(query, found)

    def _show(self, query: str, found: Findings) -> None:
        self.stdout.write(query)
        for number, hit in enumerate(found.hits, start=1):
            (best,) = best_snippets(query, hit.passage, 1, found.reading.words)
            citation = Citation.of(hit.passage, best.quote)
            source = ", ".join(filter(None, (citation.title, citation.place)))
            self.stdout.write(f"{number:3}. {source}\n     {' '.join(best.labelled.split())}")
        if not found.hits:
            self.stdout.write("     " + _("Nothing found"))


def _as_json(hit: Hit) -> dict[str, Any]:
    passage = hit.passage
    return {
        "uri": passage.uri,
        "title": passage.title,
        "page": passage.page,
        "label": passage.page_label,
        "heading": passage.heading,
        "text": passage.text,
        "score": round(hit.score, 3),
        "coverage": round(hit.coverage, 3),
    }
