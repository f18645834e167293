"""Searchable documents made straight from text."""

from uuid import uuid4

from resources.blocks.stored_text import page_from_text
from resources.blocks.structure import structure
from resources.extraction.markdown.lines import page_from_markdown
from resources.extraction.result import Extraction
from resources.index.splitting import split_passages
from resources.index.writing import index_document, written_passages
from resources.models import Material, Note
from resources.passages import Passage
from resources.schemes.materials import material_resource
from resources.schemes.notes import note_resource


def passages_from(*pages, uri="note://a", title="Notatka", language="pl"):
    """Passages with their blocks, from Markdown or from pages, with no database."""
    pages = [page_from_markdown(each) if isinstance(each, str) else each for each in pages]
    pieces, _headings = split_passages(structure(pages))
    return [
        Passage(
            uri,
            title,
            1,
            language,
            at,
            e.page,
            e.page_label,
            e.heading,
            e.text,
            e.is_prose,
            e.blocks,
        )
        for at, e in enumerate(written_passages(pieces))
    ]


def note(room, content, title="Notatka"):
    saved = Note.objects.create(room=room, author=room.owner, title=title, content=content)
    return note_resource(saved)


def edited(resource, content):
    row = Note.objects.filter(pk=resource.identifier)
    row.update(content=content, version=resource.version + 1)
    return note_resource(row.get())


def book(room, texts, *, labels=(), outline=(), title="book.pdf"):
    """A material with a page for each text."""
    material = Material.objects.create(
        room=room,
        author=room.owner,
        title=title,
        size=1,
        sha256=uuid4().hex,
        status=Material.Status.READY,
    )
    labels = labels or [""] * len(texts)
    pages = [page_from_text(text, at + 1, labels[at]) for at, text in enumerate(texts)]
    index_document(material.uri, material.version, Extraction(pages, list(outline)))
    return material_resource(material)


# The middle section holds no fact to ask about.
LESSON = """\
## Mowa

Dysfagia to utrudnione połykanie pokarmów stałych. Afazja to utrata mowy po udarze mózgu.

## Wywiad

Rozmowę z rodziną warto zacząć od spokojnego przedstawienia się.

## Ruch

Ataksja to brak zborności ruchów kończyn. Apraksja to niezdolność wykonania wyuczonych czynności.
"""
LESSON_PAGES = [
    "- Dysfagia – utrudnione połykanie pokarmów\n- Afazja – utrata mowy po udarze mózgu.",
    "Rozmowę z rodziną warto zacząć od spokojnego przedstawienia się.",
    "- Ataksja – brak zborności ruchów kończyn\n- Apraksja – niezdolność wykonania czynności.",
]
