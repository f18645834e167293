"""From a citation to the pictures of the scanned lines that it quotes."""

import re
from collections.abc import Iterable
from functools import cached_property

from django.db.models import Exists, OuterRef
from django.urls import reverse

from resources.access import readable_rooms
from resources.blocks.quoting import quoted_lines, with_quote
from resources.citations.citation import Citation
from resources.citations.quotes import find_quote
from resources.index.documents import PASSAGE_FIELDS
from resources.models import Asset, Material, StoredPassage
from resources.passages import Passage
from wolfmed.accounts.models import User

_HAS_KEY = re.compile(r'"[0-9a-f]{64}"')


class ScanLines:
    """Serves one request: one query, and at most two more for each scanned file that is cited."""

    def __init__(self, user: User) -> None:
        self._user = user
        self._passages: dict[str, dict[int | None, list[Passage]]] = {}
        self._wholly_loaded: set[str] = set()

    def of(self, citation: Citation) -> list[str]:
        """Returns the pictures' addresses, or none if the quote was not scanned or is forbidden."""
        scheme, _separator, identifier = citation.uri.partition("://")
        if scheme != "material" or not citation.quote or identifier not in self._scanned:
            return []
        passages = self._on_page(citation.uri, citation.page)
        for passage in sorted(passages, key=lambda each: each.heading != citation.heading):
            if span := find_quote(citation.quote, passage.text):
                keys = quoted_lines(with_quote(passage.blocks, passage.text, [span]))
                return asset_urls(identifier, keys)
        return []

    @cached_property
    def _scanned(self) -> set[str]:
        lines = Asset.objects.filter(material=OuterRef("pk"), is_line=True)
        materials = Material.objects.filter(Exists(lines), room__in=readable_rooms(self._user))
        return set(map(str, materials.values_list("pk", flat=True)))

    def _on_page(self, uri: str, page: int | None) -> list[Passage]:
        """Loads the first page that is asked for alone, and at the second the whole file."""
        if uri not in self._wholly_loaded and page not in self._passages.get(uri, ()):
            rows = StoredPassage.objects.filter(document__uri=uri).order_by("position")
            if uri in self._passages:
                self._wholly_loaded.add(uri)
            else:
                rows = rows.filter(page=page)
            self._passages[uri] = {page: []}
            for row in rows.values_list(*PASSAGE_FIELDS):
                passage = Passage(uri, "", 0, "", *row)
                if _HAS_KEY.search(passage.packed_blocks):
                    self._passages[uri].setdefault(passage.page, []).append(passage)
        return self._passages[uri].get(page, [])


def asset_urls(material_id: object, keys: Iterable[str]) -> list[str]:
    return [reverse("asset", args=[material_id, key]) for key in keys]
