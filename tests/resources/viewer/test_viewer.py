import io
import re

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse
from PIL import Image

from resources.citations.citation import Citation
from resources.library.notes import update_note
from resources.models import Material, Note
from tests.support.files import make_docx, make_pdf
from tests.support.library import add_file, add_note
from tests.support.people import client_of

DOSE = "Dawka początkowa wynosi 7 mg na dobę"


def cite(resource, quote=DOSE, page=None):
    return Citation(resource.uri, resource.title, page, quote, version=resource.version).url


def shown(client, url):
    response = client.get(url, headers={"HX-Request": "true"})
    assert response.status_code == 200
    return response.text


def marks(html):
    return re.findall(r"<mark>(.*?)</mark>", html)


@pytest.fixture
def book(student, room):
    return add_file(student, room, "leki.pdf", make_pdf(["Wstęp do leków.", f"{DOSE}.\nKoniec."]))


def test_a_citation_of_a_pdf_shows_its_page_with_a_box_on_the_quote(signed_in, book):
    html = shown(signed_in, cite(book, page=2))
    [(left, top)] = re.findall(r'<rect x="(0\.\d{5})" y="(0\.\d{5})"', html)
    assert (float(left), float(top)) == pytest.approx((60 / 595, 110 / 842), abs=0.01)
    assert "/2.webp" in html and "notice warning" not in html

    assert marks(shown(signed_in, cite(book, page=2) + "?view=text")) == [DOSE]
    other_page = shown(signed_in, cite(book, page=2) + "?page=-4x&page=1")
    assert "data-highlight" not in other_page and "Back to the quote" in other_page


def test_a_quote_with_another_dose_is_not_marked_on_the_page(signed_in, book):
    html = shown(signed_in, cite(book, DOSE.replace("7", "70"), page=2))
    assert "data-highlight" not in html
    assert "These exact words were not found" in html


def test_a_page_picture_is_cached_and_served_only_to_those_allowed(signed_in, stranger, book):
    url = reverse("source_picture", args=[book.identifier, 2])
    first = signed_in.get(url)
    assert Image.open(io.BytesIO(first.content)).width == 1600
    default_storage.delete(Material.objects.get().file.name)
    assert signed_in.get(url).content == first.content

    kept = {"If-None-Match": first["ETag"]}
    assert signed_in.get(url, headers=kept).status_code == 304
    assert client_of(stranger).get(url, headers=kept).status_code == 404
    assert signed_in.get(reverse("source_picture", args=[book.identifier, 3])).status_code == 404


@pytest.mark.parametrize(
    ("text", "quote", "expected", "kept"),
    [
        (
            "Podaj **7 mg** na dobę.",
            "Podaj 7 mg na dobę",
            ["Podaj ", "7 mg", " na dobę"],
            "<strong>",
        ),
        ("1. Umyj ręce\n2. Załóż maskę", "1. Umyj ręce 2. Załóż", ["Umyj ręce", "Załóż"], "<ol>"),
        ("|a|b|\n|-|-|\n|Morfina|10 mg|", "|Morfina|10 mg|", ["Morfina", "10 mg"], "<table>"),
        ("Gdy a <x> c & reszta", "Gdy a <x> c & reszta", ["Gdy a &lt;x&gt; c &amp; reszta"], "<p>"),
    ],
)
def test_a_note_keeps_its_formatting_around_the_quote(
    signed_in, student, room, text, quote, expected, kept
):
    html = shown(signed_in, cite(add_note(student, room, "Leki", text), quote))
    assert marks(html) == expected
    assert kept in html


def test_text_from_a_file_is_not_taken_for_markdown_or_html(signed_in, student, room):
    blocks = ["Podaj 2*5*10 mg <script>", [["Lek", "Dawka"], ["Morfina", "10 mg"]]]
    file = add_file(student, room, "a.docx", make_docx(blocks))
    html = shown(signed_in, f"/source/?uri={file.uri}")
    assert "Podaj 2*5*10 mg &lt;script&gt;" in html
    assert "<td>Morfina</td><td>10 mg</td>" in html


def test_an_edited_note_says_so_and_still_shows_the_quote(signed_in, student, room):
    note = add_note(student, room, "Leki", DOSE)
    update_note(user=student, note_id=note.identifier, title="Leki", content=DOSE.replace("7", "9"))
    html = shown(signed_in, cite(note))
    assert "has changed since it was quoted" in html and DOSE in html
    assert marks(html) == []


def test_a_forbidden_and_a_deleted_source_show_the_quote_alone(signed_in, stranger, student, room):
    note = add_note(student, room, "Leki", f"{DOSE}. Tajemnica.")
    forbidden = shown(client_of(stranger), cite(note))
    assert client_of(stranger).get(f"/source/?uri={note.uri}").status_code == 404
    Note.objects.all().delete()
    assert shown(signed_in, cite(note)) == forbidden
    assert DOSE in forbidden and "no longer available" in forbidden
    assert "Tajemnica" not in forbidden


def test_the_same_link_is_a_whole_page_and_a_forged_one_is_nothing(signed_in, student, room):
    url = cite(add_note(student, room, "Leki", DOSE))
    page = signed_in.get(url).text
    assert "<!DOCTYPE html>" in page and marks(page) == [DOSE]
    assert signed_in.get(url[:-2] + "/").status_code == 404
