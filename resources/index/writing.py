"""Stores a document's pages, passages and postings."""

import secrets

from django.db import transaction

from resources.extraction.result import Extraction, PageText
from resources.index.embedding import request_embedding
from resources.index.outline import chapters_of
from resources.index.postings import Postings
from resources.index.splitting import Piece, split_passages
from resources.models import Document, StoredPage, StoredPassage
from resources.text.language import detect_language
from wolfmed.text import storable

# Raise it whenever passages or terms are made differently: documents are then indexed anew on use.
INDEX_FORMAT = 4


def index_document(
    uri: str, version: int, extraction: Extraction, *, replacing: int | None = None
) -> None:
    """Replace whatever is stored for the URI, all at once.

    With `replacing`, do so only if the stored `first_passage_id` is still that one (0 for none).
    """
    pages = [
        PageText(storable(page.text), page.number, storable(page.label))
        for page in extraction.pages
    ]
    pieces = split_passages(pages)
    language = detect_language("\n".join(piece.text for piece in pieces if piece.is_prose))
    postings = Postings.of(
        [_searched_text(piece) for piece in pieces], [piece.is_prose for piece in pieces], language
    )
    chapters = chapters_of(extraction.outline, pieces)
    with transaction.atomic():
        # The row's lock makes two writers take turns.
        locked = Document.objects.select_for_update().only("first_passage_id")
        document, is_new = locked.get_or_create(uri=uri, defaults={"version": version})
        if replacing not in (None, document.first_passage_id):
            if is_new:
                document.delete()
            return
        if not is_new:
            document.pages.all().delete()
            document.passages.all().delete()
        document.version = version
        document.format = INDEX_FORMAT
        document.language = language
        document.characters = sum(len(page.text) for page in pages)
        document.page_count = sum(page.number is not None for page in pages) or None
        document.outline = [[storable(title), *rest] for title, *rest in chapters]
        document.unread_pages = extraction.unread_pages
        document.first_passage_id = 1 + secrets.randbits(62)
        document.postings = postings.to_bytes()
        document.embedded_with = ""
        document.save()
        _store_text(document, pages, pieces)
        transaction.on_commit(request_embedding, robust=True)


def drop_document(uri: str) -> None:
    with transaction.atomic():
        Document.objects.filter(pk__in=_locked_ids(uri)).only("pk").delete()


def _locked_ids(uri: str) -> list[int]:
    return list(Document.objects.select_for_update().filter(uri=uri).values_list("pk", flat=True))


def _searched_text(piece: Piece) -> str:
    return "\n".join([*(heading.title for heading in piece.trail), *piece.parents, piece.text])


def _store_text(document: Document, pages: list[PageText], pieces: list[Piece]) -> None:
    StoredPage.objects.bulk_create(
        StoredPage(document_id=document.pk, number=page.number, label=page.label, text=page.text)
        for page in pages
    )
    StoredPassage.objects.bulk_create(
        StoredPassage(
            id=document.first_passage_id + position,
            document_id=document.pk,
            position=position,
            page=piece.page,
            page_label=piece.page_label,
            heading=piece.heading,
            text=piece.text,
            is_prose=piece.is_prose,
        )
        for position, piece in enumerate(pieces)
    )
