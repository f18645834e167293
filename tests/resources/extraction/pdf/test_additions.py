"""Annotations, form values, pictures and places."""

import io

import pytest
from PIL import Image
from pypdf import PdfWriter

from resources.blocks.model import Kind
from resources.extraction.kinds import FileKind
from resources.extraction.pdf import reader
from resources.extraction.rendering.pages import locate_quote
from resources.extraction.result import Omission, Omitted
from tests.support.files import Text
from tests.support.pdf_pages import Annotation, Bitmap, build_pdf

BODY = [Text("Gentamycyna: 50 mg/kg.", 60, 200), Text("Morfina: 5 mg.", 60, 400)]


def test_notes_and_replies_follow_the_block_that_they_are_beside(blocks_of):
    blocks = blocks_of(
        [
            *BODY,
            Annotation("Text", (540, 188, 560, 208), "/Contents (Errata: 5 mg/kg)"),
            Annotation("Text", (0, 800, 20, 820), "/Contents (Potwierdzam)", is_reply=True),
            Annotation("FreeText", (60, 410, 300, 430), "/RC (<p>Co 4 <b>godziny</b></p>)"),
            Annotation("Text", (60, 300, 80, 320), "/Contents (Ukryte) /F 2"),
        ]
    )
    assert [(block.kind == Kind.ANNOTATION, block.text) for block in blocks] == [
        (False, "Gentamycyna: 50 mg/kg."),
        (True, "Errata: 5 mg/kg"),
        (True, "Potwierdzam"),
        (False, "Morfina: 5 mg."),
        (True, "Co 4 godziny"),
    ]


def test_a_quoted_note_is_found_on_its_page(save):
    note = Annotation("FreeText", (60, 421, 300, 441), "/Contents (Errata: dawka to 5 mg/kg)")
    [box] = locate_quote(save(build_pdf([*BODY, note])), FileKind.PDF, 1, "dawka to 5 mg/kg")
    assert box.top == pytest.approx(0.5)


def test_handwriting_is_named_as_unread(read):
    ink = Annotation("Ink", (60, 300, 90, 340), "/InkList [[60 540 75 502 90 540]]")
    assert read(build_pdf([*BODY, ink])).omissions == [Omission(Omitted.ANNOTATION, 1)]


def test_form_values_stand_where_they_were_filled_in(texts_of):
    page = [
        Text("Lek:", 60, 200),
        Annotation("Widget", (100, 188, 250, 204), "/FT /Tx /T (a) /V (Heparyna)"),
        Text("Dawka: ................ j.m. na dobę", 60, 240),
        Annotation("Widget", (98, 228, 148, 244), "/FT /Tx /T (b) /V (5000)"),
        Annotation("Widget", (60, 300, 160, 316), "/FT /Tx /T (c) /Ff 8192 /V (sekret)"),
    ]
    assert texts_of(page) == ["Lek: Heparyna", "Dawka: 5000 j.m. na dobę"]


def test_a_picture_beside_text_is_a_figure_with_its_box(read):
    result = read(build_pdf([*BODY, Bitmap(119, 250, 238, 100), Bitmap(400, 190, 16, 16, 1)]))
    _, figure, _ = result.pages[0].blocks
    assert figure.kind == Kind.FIGURE
    assert figure.locator.boxes[0] == pytest.approx((0.2, 250 / 842, 0.4, 100 / 842), abs=0.001)
    width, height = Image.open(io.BytesIO(result.pictures[figure.asset])).size
    assert width / height == pytest.approx(2.38, abs=0.03)


def test_logos_and_backgrounds_are_no_figures(read):
    page = [*BODY, Bitmap(450, 20, 100, 50), Bitmap(0, 0, 595, 842, 1)]
    result = read(build_pdf(page, page))
    assert (result.pictures, result.omissions) == ({}, [])
    assert {block.kind for page in result.pages for block in page.blocks} == {Kind.PARAGRAPH}


def test_pictures_past_the_limit_are_named(read, monkeypatch):
    monkeypatch.setattr(reader, "MAX_FIGURES", 1)
    result = read(build_pdf(*([*BODY, Bitmap(60, 250, 200, 100, seed)] for seed in (0, 90))))
    assert (len(result.pictures), result.omissions) == (1, [Omission(Omitted.PICTURE, 2)])


@pytest.mark.parametrize("angle", [0, 90, 180, 270])
def test_a_blocks_box_is_where_its_words_are_shown(read, save, angle):
    writer = PdfWriter(clone_from=io.BytesIO(build_pdf(BODY)))
    writer.pages[0].rotate(angle)
    writer.write(turned := io.BytesIO())
    block = read(turned.getvalue()).pages[0].blocks[1]
    [shown] = locate_quote(save(turned.getvalue()), FileKind.PDF, 1, block.text)
    assert block.locator.boxes[0] == pytest.approx(shown, abs=0.01)
