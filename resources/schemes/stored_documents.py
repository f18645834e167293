"""A document as it was stored. A material's text lives nowhere else."""

from resources.extraction.result import Extraction, OutlineEntry, PageText
from resources.models import Document
from wolfmed.errors import NotFound


def stored_extraction(uri: str) -> Extraction:
    document = Document.objects.filter(uri=uri).only("outline", "unread_pages").first()
    if document is None:
        raise NotFound
    pages = document.pages.order_by("pk").values_list("text", "number", "label")
    return Extraction(
        [PageText(*page) for page in pages],
        [OutlineEntry(*row[:3]) for row in document.outline],
        document.unread_pages,
    )
