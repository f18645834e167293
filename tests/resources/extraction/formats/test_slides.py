import io

import pptx
import pytest
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.shapes import MSO_SHAPE
from pptx.oxml import parse_xml
from pptx.util import Cm

from resources.blocks.model import Kind, Page
from resources.blocks.structure import structure
from resources.extraction.formats.slides import deck
from resources.extraction.result import Omission, Omitted
from tests.support.office import XMLNS, as_strict, png, read_with, saved, tag

CONTENT, TWO_CONTENTS, COMPARISON, TITLE_ONLY, BLANK = 1, 3, 4, 5, 6
COLUMNS = ["## Dorośli", "Adrenalina 0,5 mg", "## Dzieci", "Adrenalina 0,3 mg"]


@pytest.fixture
def talk():
    return pptx.Presentation()


def add(talk, layout):
    return talk.slides.add_slide(talk.slide_layouts[layout])


def read(talk):
    return read_with(deck.read, saved(talk), max_pages=10)


def r(text, attributes="", children=""):
    return f"<a:r><a:rPr {attributes}>{children}</a:rPr><a:t>{text}</a:t></a:r>"


def with_paragraphs(talk, *paragraphs):
    shape = add(talk, CONTENT).placeholders[1]
    for paragraph in paragraphs:
        shape.text_frame._txBody.append(parse_xml(tag("a:p", paragraph)))
    return shape


def box(shapes, text, left, top, width=9, height=2):
    shapes.add_textbox(Cm(left), Cm(top), Cm(width), Cm(height)).text = text


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        (r("2,4 ") + r("m", "", '<a:latin typeface="Symbol"/>') + r("g"), "2,4 µg"),
        (r("\uf06dg i 5 mg", "", '<a:sym typeface="Symbol"/>'), "µg i 5 mg"),
        (r("\uf0e1 tętna", "", '<a:sym typeface="Wingdings"/>'), "↑ tętna"),
        (r("4 cm ", 'strike="dblStrike"') + r("5 cm", 'strike="noStrike"'), "5 cm"),
        (r("10") + r("9", 'baseline="30000"') + r(" O") + r("2", 'baseline="-25%"'), "10⁹ O₂"),
        (r("150", 'baseline="30000"'), "150"),
    ],
)
def test_text_is_read_as_drawn(talk, runs, expected):
    with_paragraphs(talk, runs)
    assert read(talk).lines == [f"• {expected}"]


def test_a_level_of_the_layout_can_strike_its_text(talk):
    with_paragraphs(talk, r("3 g"), '<a:pPr lvl="1"/>' + r("5 g"))
    level = tag("a:lvl2pPr", '<a:defRPr strike="sngStrike"/>')
    talk.slide_layouts[CONTENT].placeholders[1].element.txBody[1].append(parse_xml(level))
    assert read(talk).lines == ["• 3 g"]


def test_automatic_numbers(talk):
    number = '<a:pPr><a:buAutoNum type="arabicPeriod" startAt="3"/></a:pPr>'
    letter = '<a:pPr lvl="1"><a:buAutoNum type="alphaLcParenR"/></a:pPr>'
    plain = "<a:pPr><a:buNone/></a:pPr>"
    kinds = [number, letter, letter, number, letter, plain, number]
    with_paragraphs(talk, *(kind + r("x") for kind in kinds))
    assert read(talk).lines == ["3. x", "a) x", "b) x", "4. x", "a) x", "x", "3. x"]


@pytest.mark.parametrize(("below", "expected"), [(2, "1½"), (12, "1 1/12")])
def test_an_equation_does_not_cost_its_slide_the_text(talk, below, expected):
    part = f"<m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>{below}</m:t></m:r></m:den>"
    equation = f"<a14:m><m:oMath><m:f>{part}</m:f></m:oMath></a14:m>"
    shape = with_paragraphs(talk, r("Rano 1") + equation + r(" tabletki")).element
    both = parse_xml(tag("mc:AlternateContent", "<mc:Choice/><mc:Fallback><p:pic/></mc:Fallback>"))
    shape.addnext(both)
    both[0].append(shape)
    reading = read(talk)
    assert (reading.lines, reading.omissions) == ([f"• Rano {expected} tabletki"], [])


def test_hidden_slides_and_shapes_are_kept_but_marked(talk):
    for text, show in (("98%", "0"), ("88%", "1")):
        slide = add(talk, TITLE_ONLY)
        slide.shapes.title.text = text
        slide.element.set("show", show)
    box(slide.shapes, "Brudnopis", 40, 5)
    hidden = [(block.text, block.is_hidden) for block in read(talk).blocks]
    assert hidden == [("98%", True), ("88%", False), ("Brudnopis", True)]


def test_the_comparison_layout_keeps_each_dose_under_its_heading(talk):
    slide = add(talk, COMPARISON)
    for shape, line in zip(slide.placeholders, ["Anafilaksja", *COLUMNS], strict=True):
        shape.text = line.lstrip("# ")
    slide.notes_slide.notes_text_frame.text = "Powtórz po 5 min."
    [page] = structure([Page(read(talk).blocks, 1, is_slide=True)])
    assert {block.text: block.subject for block in page.blocks if block.kind != Kind.HEADING} == {
        "Adrenalina 0,5 mg": ("Anafilaksja", "Dorośli"),
        "Adrenalina 0,3 mg": ("Anafilaksja", "Dzieci"),
        "Powtórz po 5 min.": ("Anafilaksja",),
    }


@pytest.mark.parametrize("drop", [0, 0.4, 1.5])
@pytest.mark.parametrize("is_grouped", [False, True])
def test_columns_placed_by_hand(talk, drop, is_grouped):
    shapes = add(talk, BLANK).shapes
    box(shapes, "Anafilaksja", 2, 0.5, width=21)
    box(shapes, "Zawsze wezwij pomoc.", 2, 16, width=21)
    for left, lower, heading, body in ((13, drop, *COLUMNS[2:]), (2, 0, *COLUMNS[:2])):
        column = shapes.add_group_shape().shapes if is_grouped else shapes
        box(column, body, left, 8, height=6)
        box(column, heading[3:], left, 4 + lower)
    reading = read(talk)
    assert reading.lines == ["# Anafilaksja", *COLUMNS, "Zawsze wezwij pomoc."]
    column_end = reading.blocks[-2]
    assert (column_end.kind, column_end.level, column_end.text) == (Kind.HEADING, 2, "")


def test_a_column_may_hold_its_own_heading(talk):
    shapes = add(talk, BLANK).shapes
    box(shapes, "Dzieci\nAdrenalina 0,3 mg", 13, 4)
    box(shapes, "Dorośli\nAdrenalina 0,5 mg", 2, 4)
    assert read(talk).lines == COLUMNS


def test_labels_with_their_values_beside_them_are_read_across(talk):
    shapes = add(talk, BLANK).shapes
    for at, line in enumerate(COLUMNS):
        box(shapes, line.lstrip("# "), 2 + 11 * (at % 2), 5 + 3 * (at // 2))
    assert read(talk).lines == COLUMNS


@pytest.mark.parametrize("is_across", [True, False])
def test_ages_keep_their_doses_whichever_way_they_are_laid_out(talk, is_across):
    lines = ["## do 6 lat", "0,15 mg", "## 6–12 lat", "0,3 mg"]
    shapes = add(talk, BLANK).shapes
    for at, line in enumerate(lines):
        x, y = (at % 2, at // 2) if is_across else (at // 2, at % 2)
        box(shapes, line.lstrip("# "), 2 + 11 * x, 5 + 3 * y)
    assert read(talk).lines == lines


def test_a_comparisons_heading_may_be_of_any_form(talk):
    texts = ["Lek", "Dorośli\ni młodzież", "0,5 mg", "Dzieci do 6 r.ż.", "0,15 mg"]
    for shape, text in zip(add(talk, COMPARISON).placeholders, texts, strict=True):
        shape.text = text
    expected = ["# Lek", "## Dorośli i młodzież", "• 0,5 mg", "## Dzieci do 6 r.ż.", "• 0,15 mg"]
    assert read(talk).lines == expected


def test_a_bold_first_bullet_heads_each_of_two_contents(talk):
    slide = add(talk, TWO_CONTENTS)
    for at, text in ((1, "Dorośli\n0,5 mg"), (2, "Dzieci do 6 lat\n0,15 mg")):
        slide.placeholders[at].text = text
        slide.placeholders[at].text_frame.paragraphs[0].runs[0].font.bold = True
    assert read(talk).lines == ["## Dorośli", "• 0,5 mg", "## Dzieci do 6 lat", "• 0,15 mg"]


def test_a_drawn_arrow_is_reported(talk):
    add(talk, BLANK).shapes.add_shape(MSO_SHAPE.UP_ARROW, 0, 0, Cm(1), Cm(1))
    assert read(talk).omissions == [Omission(Omitted.DIAGRAM, 1)]


def test_boxes_in_a_grid_are_a_table(talk):
    shapes = add(talk, BLANK).shapes
    for at, text in enumerate(["Lek", "Dawka", "Alfa", "5 mg", "Beta", "7 mg"]):
        box(shapes, text, 2 + 11 * (at % 2), 5 + 3 * (at // 2))
    assert read(talk).lines == ["Lek | Dawka", "Alfa | 5 mg", "Beta | 7 mg"]


def test_a_merged_cell_is_repeated_over_its_span(talk):
    table = add(talk, BLANK).shapes.add_table(3, 3, 0, 0, Cm(9), Cm(6)).table
    for at, text in enumerate(["Lek", "Dorosły", "Dziecko", "Tlen", "15 l/min", "", "Powietrze"]):
        table.cell(*divmod(at, 3)).text = text
    table.cell(1, 1).merge(table.cell(2, 2))
    assert read(talk).lines[1:] == ["Tlen | 15 l/min | 15 l/min", "Powietrze | 15 l/min | 15 l/min"]


def test_a_chart_is_the_table_of_its_values_as_displayed(talk):
    data = CategoryChartData(number_format="0.0%")
    data.categories = ["Woda", "Sole", "Białka"]
    data.add_series("Osocze", (0.91, None, 0.075))
    chart = add(talk, BLANK).shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, Cm(9), Cm(9), data).chart
    chart.chart_title.text_frame.text = "Skład"
    assert read(talk).lines == ["Skład", "| Osocze", "Woda | 91,0%", "Białka | 7,5%"]


def test_pictures_notes_and_objects(talk):
    slide = add(talk, BLANK)
    picture = slide.shapes.add_picture(io.BytesIO(png()), 0, 0)
    picture.element.nvPicPr.cNvPr.set("descr", "Przekrój serca")
    slide.notes_slide.notes_text_frame.text = "Mierz tętno."
    embedded = (
        '<a:graphic><a:graphicData><p:oleObj progId="Excel.Sheet"/></a:graphicData></a:graphic>'
    )
    picture.element.addnext(parse_xml(f"<p:graphicFrame {XMLNS}>{embedded}</p:graphicFrame>"))
    reading = read(talk)
    assert reading.lines == ["! Przekrój serca", "Mierz tętno."]
    assert reading.pictures == {reading.blocks[0].asset: png()}
    assert reading.omissions == [Omission(Omitted.OBJECT, 1)]


def test_a_strict_file_is_read_like_any_other(talk):
    with_paragraphs(talk, r("5 mg"))
    assert read_with(deck.read, as_strict(saved(talk)), max_pages=1).lines == ["• 5 mg"]


def subjects_of(talk):
    return {block.text: block.subject for block in structure([Page(read(talk).blocks)])[0].blocks}


def test_cards_in_two_rows_each_keep_their_own_name(talk):
    shapes = add(talk, BLANK).shapes
    for at, name in enumerate(["Alfa", "Beta", "Gamma", "Delta"]):
        left, top = 1 + 12 * (at % 2), 2 + 6 * (at // 2)
        box(shapes, name, left, top, height=1)
        shapes[-1].text_frame.paragraphs[0].runs[0].font.bold = True
        box(shapes, f"Dawka {at} mg", left, top + 1.5)
    assert subjects_of(talk)["Dawka 2 mg"] == ("Gamma",)


def test_a_first_bullet_over_doses_heads_its_column(talk):
    placeholders = add(talk, TWO_CONTENTS).placeholders
    placeholders[1].text, placeholders[2].text = "Dorośli\n300 mg", "Dzieci\n5 mg/kg"
    found = subjects_of(talk)
    assert (found["300 mg"], found["5 mg/kg"]) == (("Dorośli",), ("Dzieci",))
