import io

import docx
import pptx
import pytest
import xlsxwriter

from resources.extraction.errors import ExtractionError
from tests.support.files import make_docx, make_pptx
from tests.support.office import saved, zipped


def test_a_document_keeps_its_headings_lists_and_tables_in_order(read):
    table = [["Lek", "Dawka"], ["Alfa", "0,5 mg\n1 mg"]]
    result = read(
        make_docx(["# Leki", "Wstęp.", "## Dawki", table, "- rano", "- w nocy"]), "a.docx"
    )
    assert result.pages[0].text == (
        "# Leki\n\nWstęp.\n\n## Dawki\n\n| Lek | Dawka |\n| Alfa | 0,5 mg; 1 mg |\n\n"
        "- rano\n- w nocy"
    )
    assert result.pages[0].number is None


def test_word_numbers_superscripts_and_merged_cells(read):
    document = docx.Document()
    paragraph = document.add_paragraph("10", style="List Number")
    paragraph.add_run("9").font.superscript = True
    document.add_paragraph("O", style="List Number").add_run("2").font.subscript = True
    table = document.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(1, 0)).text = "Alfa"
    table.cell(0, 1).text, table.cell(1, 1).text = "5 mg", "10 mg"
    assert read(saved(document), "a.docx").pages[0].text == (
        "- 1. 10⁹\n- 2. O₂\n\n| Alfa | 5 mg |\n| Alfa | 10 mg |"
    )


def test_a_slide_is_a_page_with_its_notes(read):
    result = read(make_pptx([("Wstrząs", "Bladość\nPoty", "Mierz tętno."), ("", "")]), "a.pptx")
    assert [(page.number, page.text) for page in result.pages] == [
        (1, "# Wstrząs\n\n- Bladość\n- Poty\n\nMierz tętno."),
        (2, ""),
    ]


def test_slides_keep_groups_tables_and_superscripts(read):
    presentation = pptx.Presentation()
    shapes = presentation.slides.add_slide(presentation.slide_layouts[6]).shapes
    table = shapes.add_table(1, 2, 0, 2_000_000, 900_000, 400_000).table
    table.cell(0, 0).text, table.cell(0, 1).text = "Alfa", "5 mg"
    box = shapes.add_group_shape().shapes.add_textbox(0, 0, 900_000, 400_000)
    box.text = "Ca"
    charge = box.text_frame.paragraphs[0].add_run()
    charge.text = "2+"
    charge.font._element.set("baseline", "30000")
    assert read(saved(presentation), "a.pptx").pages[0].text == "Ca²⁺\n\n| Alfa | 5 mg |"


def test_a_document_without_text_says_so(read):
    with pytest.raises(ExtractionError, match="no text"):
        read(make_docx([]), "a.docx")


def workbook():
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        book.add_worksheet().write_row(0, 0, ["Alfa", "5 mg"])
    return file.getvalue()


ROW = "<table><tr><td>Alfa</td><td>5 mg</td></tr></table>"
BOOK = {
    "META-INF/container.xml": '<c><rootfile full-path="a.opf"/></c>',
    "a.opf": '<p><item id="a" href="a" media-type="text/html"/><itemref idref="a"/></p>',
    "a": ROW,
}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.xlsx", workbook()),
        ("a.csv", b"Alfa;5 mg"),
        ("a.TSV", b"Alfa\t5 mg"),
        ("a.htm", ROW.encode()),
        ("a.epub", zipped(BOOK)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_format_is_identified_and_read(read, name, data):
    assert read(data, name).pages[0].text == "| Alfa | 5 mg |"
