"""An Anki package. Ids never change, so importing it again updates the notes."""

import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from itertools import count
from string import ascii_uppercase
from zipfile import ZipFile

import genanki
from django.template.defaultfilters import linebreaksbr
from django.utils.html import format_html

from resources.citations.citation import Citation
from tools.study.models import Deck, Test

_NOTE_TYPE = genanki.Model(
    1_725_480_311,
    "Wolfmed",
    fields=[{"name": "Front"}, {"name": "Back"}, {"name": "Source"}],
    templates=[
        {
            "name": "Card",
            "qfmt": "{{Front}}",
            "afmt": '{{FrontSide}}<hr id="answer">{{Back}}<p class="source">{{Source}}</p>',
        }
    ],
    css=".card { font: 20px/1.5 sans-serif; } .source { font-size: 14px; opacity: 0.75; }",
)
# Anki reads these as media, LaTeX and its field separator, even in escaped text.
_ANKI_MARKUP = str.maketrans({"[": "&#91;", "\\": "&#92;", "\x1f": " "})


def anki_package(collection: Test | Deck, site: str) -> bytes:
    deck = genanki.Deck((1 << 32) + zlib.crc32(collection.pk.bytes), collection.title)
    for note_id, front, back, citation in _notes(collection):
        fields = [linebreaksbr(front), linebreaksbr(back), _source(citation, site)]
        fields = [str(field).translate(_ANKI_MARKUP) for field in fields]
        deck.add_note(genanki.Note(_NOTE_TYPE, fields, guid=genanki.guid_for("wolfmed", note_id)))
    return _zipped(genanki.Package(deck))


def _zipped(package: genanki.Package) -> bytes:
    """Writes the package in memory, as genanki's own writer leaves a copy of the deck on disk."""
    now, file = time.time(), BytesIO()
    with closing(sqlite3.connect(":memory:")) as database, ZipFile(file, "w") as archive:
        package.write_to_db(database.cursor(), now, count(int(now * 1000)))
        database.commit()
        archive.writestr("collection.anki2", database.serialize())
        archive.writestr("media", "{}")
    return file.getvalue()


def _notes(collection: Test | Deck) -> Iterator[tuple[str, str, str, Citation | None]]:
    if isinstance(collection, Deck):
        for card in collection.cards.all():
            yield str(card.pk), card.front, card.back, card.citation
        return
    for question in collection.questions.all():
        lettered = [f"{ascii_uppercase[n]}. {text}" for n, text in enumerate(question.options)]
        keys = [lettered[index] for index in question.correct]
        back = "\n".join([*keys, "", question.explanation]).strip()
        yield str(question.pk), "\n".join([question.stem, "", *lettered]), back, question.citation


def _source(citation: Citation | None, site: str) -> str:
    if citation is None:
        return ""
    if not site:
        return format_html("„{}”<br>{}", citation.quote, citation.where)
    return format_html(
        '„{}”<br><a href="{}">{}</a>', citation.quote, site + citation.url, citation.where
    )
