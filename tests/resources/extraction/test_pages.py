"""Rendering and highlights."""

import io

import pytest
from PIL import Image, ImageOps
from pypdf import PdfWriter
from pypdf.generic import RectangleObject

from resources.extraction.errors import ExtractionError
from resources.extraction.kinds import FileKind
from resources.extraction.rendering.pages import PAGE_MIME_TYPE, locate_quote, render_page
from tests.support.files import Text, draw_pdf, make_image, make_pdf

SENTENCE = "Chory dostaje rano jedną tabletkę i popija ją wodą."
LINES = [
    Text("Wstęp. Lek podaje się choremu do-", 100, 200),
    Text("ustnie w dawce 5 mg. Koniec.", 100, 214),
]


def shown(path, kind=FileKind.PDF):
    return Image.open(io.BytesIO(render_page(path, kind, 1, width=500)))


def ink(image):
    """The left, top, right and bottom of what is drawn, as fractions."""
    edges = ImageOps.invert(image.convert("L")).point(lambda value: value > 80).getbbox()
    return pytest.approx([edge / image.size[i % 2] for i, edge in enumerate(edges)], abs=0.012)


def edges(box):
    return [box.left, box.top, box.left + box.width, box.top + box.height]


@pytest.mark.parametrize("angle", [0, 90, 180, 270])
def test_a_highlight_covers_its_words_on_a_turned_and_cropped_page(save, angle):
    writer = PdfWriter(clone_from=io.BytesIO(make_pdf([SENTENCE])))
    writer.pages[0].rotate(angle).cropbox = RectangleObject([30, 200, 500, 800])
    writer.write(file := io.BytesIO())
    path = save(file.getvalue())
    [box] = locate_quote(path, FileKind.PDF, 1, SENTENCE)
    image = shown(path)
    assert (image.width, image.get_format_mimetype()) == (500, PAGE_MIME_TYPE)
    assert edges(box) == ink(image)


def test_a_quote_across_a_hyphen_gets_a_box_a_line(save):
    path = save(draw_pdf([LINES]))
    first, second = locate_quote(path, FileKind.PDF, 1, "podaje się choremu doustnie")
    assert first.left > second.left == pytest.approx(100 / 595, abs=0.002)
    assert second.width < 0.07
    assert len(locate_quote(path, FileKind.PDF, 1, "Lek podaje się […] w dawce 5 mg")) == 2
    assert locate_quote(path, FileKind.PDF, 1, "Lek podaje się dożylnie raz na dobę") == []


def test_a_page_that_is_not_there_is_an_error(save):
    with pytest.raises(ExtractionError, match="no such page"):
        render_page(save(make_pdf(["a"])), FileKind.PDF, 2, width=100)


def test_a_photo_is_one_unread_page(read):
    assert read(make_image(SENTENCE), "a.png").unread_pages == [1]
