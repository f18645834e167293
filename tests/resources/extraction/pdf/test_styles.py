import io
from pathlib import Path

import pypdfium2
import pytest
from PIL import ImageFont
from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, StreamObject

from resources.blocks.model import Style
from resources.blocks.runs import is_all
from tests.support.files import Text
from tests.support.pdf_pages import build_pdf, extent, stroke

PAGE = [Text("Glukagon", 60, 200, bold=True), Text("Dawka wynosi 1 mg.", 60, 230)]


def are_bold(result):
    return [is_all(block.runs, Style.BOLD) for block in result.pages[0].blocks]


def test_text_thickened_by_its_outline_is_bold(read):
    with pypdfium2.PdfDocument(build_pdf([text._replace(bold=False) for text in PAGE])) as document:
        page = document[0]
        pypdfium2.raw.FPDFTextObj_SetTextRenderMode(next(page.get_objects()), 2)
        page.gen_content()
        document.save(saved := io.BytesIO())
    assert are_bold(read(saved.getvalue())) == [True, False]


def test_a_font_with_a_number_for_a_name_is_bold_by_its_header(read):
    writer = PdfWriter(clone_from=io.BytesIO(build_pdf(PAGE)))
    for at, reference in enumerate(writer.pages[0]["/Resources"]["/Font"].values()):
        font = reference.get_object()
        weight = "Bold" if "Bold" in font["/BaseFont"] else "Regular"
        program = StreamObject()
        program.set_data(Path(ImageFont.truetype(f"LiberationSans-{weight}.ttf").path).read_bytes())
        descriptor = DictionaryObject({NameObject("/FontFile2"): writer._add_object(program)})
        font[NameObject("/FontDescriptor")] = descriptor
        font[NameObject("/Subtype")] = NameObject("/TrueType")
        font[NameObject("/BaseFont")] = NameObject(f"/CIDFont+F{at}")
    writer.write(saved := io.BytesIO())
    assert are_bold(read(saved.getvalue())) == [True, False]


@pytest.mark.parametrize(("underlined", "sign"), [(">", "≥"), ("> 38", ">")])
def test_a_sign_that_is_underlined_alone_includes_equality(texts_of, underlined, sign):
    page = [Text("Gorączka > 38 stopni", 60, 200)]
    left, right = extent(page, underlined)
    assert texts_of([*page, stroke(left, 201.5, right, 201.5)]) == [f"Gorączka {sign} 38 stopni"]


def test_a_power_in_full_size_type_keeps_its_value(texts_of):
    # As a browser draws it, glyph by glyph. PDFium then breaks the line at the power.
    page = [Text("Płytki ", 60, 200), Text("1"), Text("0"), Text("9", rise=4.5), Text("/l krwi")]
    assert texts_of(page) == ["Płytki 10⁹/l krwi"]
