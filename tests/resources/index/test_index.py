from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.db import connection

from resources.blocks.model import Kind
from resources.blocks.stored_text import page_from_text
from resources.extraction.kinds import FileKind
from resources.extraction.result import Extraction, OutlineEntry
from resources.index.documents import page_of, passages_of, stored_extraction
from resources.index.writing import drop_document, index_document
from resources.models import Document, Material, Note, StoredPage, StoredPassage
from resources.registry import read_resource
from resources.search.finding import search
from tests.support.documents import book, edited, note
from wolfmed.errors import NotFound


def test_a_material_reads_back_as_it_was_stored(room):
    outline = [OutlineEntry("Serce", 1, 2)]
    resource = book(room, ["", "Ca²⁺ 0,5 µg."], labels=["i", "1"], outline=outline)
    pages = [page_from_text("", 1, "i"), page_from_text("Ca²⁺ 0,5 µg.", 2, "1")]
    assert read_resource(resource) == Extraction(pages, outline)
    assert page_of(resource, 2) == pages[1]
    with pytest.raises(NotFound):
        page_of(resource, 3)


def test_an_edit_is_seen_at_once(room):
    before = note(room, "Dawka to 5 mg.")
    assert search([before], "dawka")[0].passage.text == "Dawka to 5 mg."
    after = edited(before, "Dawka to 2 mg.")
    assert search([after], "dawka")[0].passage.text == "Dawka to 2 mg."
    # A search that began before the edit still holds the old postings.
    assert search([before], "dawka")[0].passage.text == "Dawka to 2 mg."


def test_a_rename_needs_no_indexing(room):
    resource = book(room, ["Ciśnienie spada."])
    stamp = Document.objects.get().first_passage_id
    assert search([resource], "hipotonia") == []
    [hit] = search([replace(resource, title="Hipotonia")], "hipotonia")
    assert hit.passage.title == "Hipotonia"
    assert Document.objects.get().first_passage_id == stamp


def test_an_index_of_an_older_format_is_made_again(room):
    resource = book(room, ["Serce bije."])
    Document.objects.update(format=0, postings=b"")
    assert len(search([resource], "serce")) == 1


@pytest.mark.parametrize(
    ("kind", "heading", "text"),
    [("pdf", "Alfa", "- Dawka ~~5 g~~ 3 g"), ("md", "Alfa", "- Dawka 3 g"), ("pptx", "", None)],
)
def test_text_stored_before_blocks_is_searched_as_blocks(room, kind, heading, text):
    resource = book(room, ["", ""])
    Material.objects.update(kind=FileKind.MARKDOWN if kind == "md" else kind)
    Document.objects.update(format=3)
    StoredPage.objects.filter(number=1).update(blocks="", text="# Alfa\n\nLek stary.")
    StoredPage.objects.filter(number=2).update(blocks="", text="- Dawka ~~5 g~~ 3 g")
    passage = search([resource], "dawka")[0].passage
    assert (passage.page, passage.heading, passage.blocks[0].kind) == (2, heading, Kind.ITEM)
    assert text in (None, passage.text)


def test_a_document_that_cannot_be_indexed_spoils_no_search(room, caplog):
    broken, sound = book(room, ["Serce stoi."]), note(room, "Serce bije.")
    Document.objects.update(format=0)
    StoredPage.objects.update(blocks="{")
    notices = []
    hits = search([broken, sound], "serce", log=notices.append)
    assert [hit.passage.uri for hit in hits] == [sound.uri]
    assert notices == ["These could not be read, and were not searched: book.pdf."]
    assert broken.uri in caplog.text


def test_what_is_unready_empty_or_deleted_is_skipped(room):
    gone, kept = note(room, "Serce stoi."), note(room, "Serce bije.")
    scope = [gone, kept, note(room, ""), replace(note(room, "Serce."), is_ready=False)]
    assert len(search(scope, "serce")) == 2
    Note.objects.filter(pk=gone.identifier).delete()
    assert [hit.passage.uri for hit in search(scope, "serce")] == [kept.uri]
    assert passages_of(gone) == []


def test_dropping_leaves_nothing(room):
    drop_document(book(room, ["Serce."]).uri)
    assert [model.objects.count() for model in (Document, StoredPage, StoredPassage)] == [0, 0, 0]


def test_catching_up_never_overwrites_newer_pages(room):
    uri = book(room, ["Stara."]).uri
    seen = Document.objects.get().first_passage_id
    index_document(uri, 2, Extraction([page_from_text("Nowa.", 1)]))
    index_document(uri, 1, Extraction([page_from_text("Stara.", 1)]), replacing=seen)
    assert stored_extraction(uri).pages[0].text == "Nowa."


def test_racing_writers_leave_one_whole_version(transactional_db):
    def write(version):
        pages = [page_from_text(f"Wersja {version}.", number) for number in range(1, 21)]
        try:
            index_document("note://raced", version, Extraction(pages))
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(8)))
    texts = list(StoredPassage.objects.values_list("text", flat=True))
    assert texts == [f"Wersja {Document.objects.get().version}."] * 20
