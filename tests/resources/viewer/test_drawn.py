import re

import docx
import pptx
import pytest
from django.core.files.storage import default_storage
from django.urls import reverse

from resources.citations.citation import Citation
from resources.viewer import drawn
from tests.support.files import make_docx
from tests.support.library import add_file
from tests.support.office import saved

DOSE = "Dawka początkowa wynosi 7 mg na dobę"
# The drawing is made by a thread with its own connection.
committed = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    monkeypatch.setattr(drawn, "MAX_WAIT_SECONDS", 120)


def shown(client, resource, quote=DOSE, page=None, heading="", query=""):
    url = Citation(resource.uri, resource.title, page, quote, heading=heading).url
    return client.get(url + query, headers={"HX-Request": "true"}).text


def picture_in(html):
    return "".join(re.findall(r"/(\d+)\.webp", html)), "data-highlight" in html


@committed
def test_a_word_citation_opens_the_page_under_its_heading(
    libreoffice, settings, signed_in, student, room
):
    document = docx.Document()
    for drug in ("Alfa", "Beta"):
        document.add_heading(drug).paragraph_format.page_break_before = True
        document.add_paragraph(f"{DOSE}.")
    document.add_paragraph("Rano po jedzeniu. Wieczorem po jedzeniu.")
    file = add_file(student, room, "leki.docx", saved(document))
    assert picture_in(shown(signed_in, file, heading="Beta")) == ("2", True)

    settings.WOLFMED_LIBREOFFICE = "false"
    assert picture_in(shown(signed_in, file, heading="Alfa")) == ("1", True)
    assert "Back to the quote" in shown(signed_in, file, heading="Alfa", query="?page=2")
    text = shown(signed_in, file, query="?view=text")
    assert f"<mark>{DOSE}</mark>" in text and "Original" in text
    assert picture_in(shown(signed_in, file, DOSE.replace("7", "70"))) == ("", False)
    assert picture_in(shown(signed_in, file, "po jedzeniu")) == ("", False)
    pictures = [reverse("source_picture", args=[file.identifier, number]) for number in (2, 3)]
    assert [signed_in.get(url).status_code for url in pictures] == [200, 404]


@committed
def test_a_hidden_slide_shifts_no_page_and_is_not_drawn(libreoffice, signed_in, student, room):
    talk = pptx.Presentation()
    for title, show in (("Brudnopis", "0"), (DOSE, "1"), ("Koniec", "1")):
        slide = talk.slides.add_slide(talk.slide_layouts[5])
        slide.shapes.title.text = title
        slide.element.set("show", show)
        slide.notes_slide.notes_text_frame.text = "Mierz tętno."
    file = add_file(student, room, "leki.pptx", saved(talk))
    assert picture_in(shown(signed_in, file, page=2)) == ("2", True)
    assert picture_in(shown(signed_in, file, page=2, query="?page=1")) == ("", False)
    assert "<mark>Mierz tętno</mark>" in shown(signed_in, file, "Mierz tętno", page=2)


@pytest.mark.slow
@committed
def test_a_file_that_cannot_be_drawn_shows_its_text(settings, signed_in, student, room):
    settings.WOLFMED_LIBREOFFICE = "false"
    file = add_file(student, room, "leki.docx", make_docx([DOSE]))
    assert f"<mark>{DOSE}</mark>" in shown(signed_in, file)
    assert not default_storage.exists(f"pages/{file.identifier}/drawn.pdf")


@pytest.mark.parametrize(
    ("quote", "expected"),
    [("Fentanyl podaje się w dawce 50 µg", 2), ("Wstęp do leków", 1), ("Czego tu nie ma", None)],
)
def test_a_quotes_page_is_found_though_its_symbols_are_drawn_otherwise(quote, expected):
    pages = ["Wstęp do leków, które podaje się dożylnie.", "Fentanyl podaje się w dawce 50 mg."]
    assert drawn.page_of_quote(pages, quote, "") == expected
