"""Rendering, highlights and OCR."""

import io

import pytest
from PIL import ExifTags, Image, ImageChops, ImageOps
from pypdf import PdfReader, PdfWriter
from pypdf.generic import RectangleObject

from resources.extraction.errors import ExtractionError
from resources.extraction.kinds import FileKind
from resources.extraction.ocr.page_text import text_from
from resources.extraction.ocr.pages import cut_pages, read_page, tesseract_available
from resources.extraction.ocr.tesseract import Scan, Word
from resources.extraction.rendering.pages import PAGE_MIME_TYPE, Box, locate_quote, render_page
from tests.support.files import Text, draw_pdf, make_image, make_pdf, make_scanned_pdf, page_picture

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


def sideways_photo(picture):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    picture.rotate(90, expand=True).save(file := io.BytesIO(), "JPEG", exif=exif, quality=90)
    return file.getvalue()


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


def test_pages_are_cut_out_for_a_model(save):
    data, mime_type = cut_pages(save(make_pdf(["a", "b", "c"])), FileKind.PDF, [1, 3])
    assert [page.extract_text().strip() for page in PdfReader(io.BytesIO(data)).pages] == ["a", "c"]
    assert mime_type == "application/pdf"


def test_a_photo_goes_to_a_model_upright_and_without_its_metadata(save):
    path = save(sideways_photo(page_picture(SENTENCE)), "a.jpg")
    data, mime_type = cut_pages(path, FileKind.IMAGE, [1])
    image = Image.open(io.BytesIO(data))
    assert image.get_format_mimetype() == mime_type
    assert image.height > image.width
    assert not image.getexif()


def test_a_sideways_photo_in_a_shadow_is_read(save, tesseract):
    picture = page_picture(SENTENCE)
    light = Image.linear_gradient("L").point(lambda value: 70 + value * 0.7).resize(picture.size)
    path = save(sideways_photo(ImageChops.multiply(picture, light.convert("RGB"))), "a.jpg")
    assert read_page(path, FileKind.IMAGE, 1) == SENTENCE


@pytest.mark.parametrize(
    ("seen", "written"),
    [("ug", "µg"), ("|ig", "µg"), ("*C", "°C"), ("pg", "pg"), ("ig", "ig"), ("mg", "mg")],
)
def test_a_misread_unit_is_mended_only_when_it_can_be_nothing_else(seen, written):
    words = [
        Word(text, 90, Box(60 * place, 500, 50, 20), ("1",))
        for place, text in enumerate(["Wynik", "wynosi", "25", seen])
    ]
    assert text_from(Scan(words, 1000, 1400), 1) == f"Wynik wynosi 25 {written}"


def test_a_quote_is_found_on_a_scan(save, tesseract):
    path = save(make_scanned_pdf([SENTENCE]))
    [box] = locate_quote(path, FileKind.PDF, 1, SENTENCE)
    assert edges(box) == ink(shown(path))


def test_without_tesseract_a_scan_has_no_highlight(save, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert not tesseract_available()
    assert locate_quote(save(make_scanned_pdf([SENTENCE])), FileKind.PDF, 1, SENTENCE) == []
