import docx
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Cm

from tests.support.office import saved

ITEMS = [(0, "Paracetamol"), (1, "dorośli"), (2, "max 4 g"), (0, "Ibuprofen"), (1, "max 1,2 g")]
NESTED = "- Paracetamol\n  - dorośli\n    - max 4 g\n- Ibuprofen\n  - max 1,2 g"


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
@pytest.mark.parametrize("gap", ["\n", "\r\n\r\n"])
@pytest.mark.parametrize(
    ("margin", "step"), [("", "  "), ("", "   "), ("    ", "    "), ("", "\t"), (" ", "\xa0\xa0")]
)
def test_any_indent_becomes_two_spaces_a_level(read, name, gap, margin, step):
    typed = gap.join(f"{margin}{step * level}* {text}" for level, text in ITEMS)
    assert read(typed.encode(), name).pages[0].text == NESTED


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("1. Alfa\na) rano\n- 5 mg\n2. Beta", "- 1. Alfa\n  - a) rano\n    - 5 mg\n- 2. Beta"),
        ("1. Alfa\n1.1. Rano\n2. Beta", "- 1. Alfa\n  - 1.1. Rano\n- 2. Beta"),
        ("1. Alfa\n2. Beta\n\n- Gamma", "- 1. Alfa\n- 2. Beta\n- Gamma"),
        ("1. Alfa\n\n- 5 mg\n\n2. Beta", "- 1. Alfa\n  - 5 mg\n- 2. Beta"),
        ("•\tAlfa\no\t5 mg\n•\tBeta", "- Alfa\n  - 5 mg\n- Beta"),
        ("- Alfa\n\n  Lek stary.\n  - 5 mg", "- Alfa\n  - Lek stary.\n  - 5 mg"),
        ("Alfa\n\t5 mg\nBeta\n\t7 mg", "Alfa\n\n- 5 mg\n\nBeta\n\n- 7 mg"),
        ("- Alfa\n - Beta", "- Alfa\n- Beta"),
        ("- Alfa\n# Inne\n  - Beta", "- Alfa\n\n# Inne\n\n- Beta"),
        ("- Alfa\n\nInne leki.\n\n  - Beta", "- Alfa\n\nInne leki.\n\n- Beta"),
    ],
)
def test_lists_as_people_type_them(read, typed, expected):
    assert read(typed.encode(), "a.txt").pages[0].text == expected


def by_style(document, level, text):
    document.add_paragraph(text, style=["List Bullet", "List Bullet 2", "List Bullet 3"][level])


def by_level(document, level, text):
    settings = f'<w:numPr {nsdecls("w")}><w:ilvl w:val="{level}"/><w:numId w:val="90"/></w:numPr>'
    document.add_paragraph(text)._p.get_or_add_pPr().append(parse_xml(settings))


def by_ruler(document, level, text):
    document.add_paragraph(text, style="List Bullet").paragraph_format.left_indent = Cm(1 + level)


def by_hand(document, level, text):
    document.add_paragraph("\t" * level + f"- {text}")


@pytest.mark.parametrize("add_item", [by_style, by_level, by_ruler, by_hand])
def test_each_way_of_nesting_in_word(read, add_item):
    document = docx.Document()
    levels = "".join(f'<w:lvl w:ilvl="{n}"><w:numFmt w:val="bullet"/></w:lvl>' for n in range(3))
    for xml in (
        f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>',
        f'<w:num {nsdecls("w")} w:numId="90"><w:abstractNumId w:val="90"/></w:num>',
    ):
        document.part.numbering_part.element.append(parse_xml(xml))
    for level, text in ITEMS:
        add_item(document, level, text)
    assert read(saved(document), "a.docx").pages[0].text == NESTED


def test_a_slide_nests_within_a_shape_and_never_across_two(read):
    presentation = pptx.Presentation()
    slide = presentation.slides.add_slide(presentation.slide_layouts[3])
    for place, items in ((1, ITEMS), (2, [(1, "Ketoprofen")])):
        for level, text in items:
            paragraph = slide.placeholders[place].text_frame.add_paragraph()
            paragraph.text, paragraph.level = text, level
    assert read(saved(presentation), "a.pptx").pages[0].text == f"{NESTED}\n- Ketoprofen"


@pytest.mark.parametrize(("between", "indent"), [([], "  "), ([""], "")])
def test_in_word_bullets_right_below_a_number_are_its_own(read, between, indent):
    document = docx.Document()
    for name in ("Alfa", "Beta"):
        document.add_paragraph(name, style="List Number")
    for text in between:
        document.add_paragraph(text)
    document.add_paragraph("5 mg", style="List Bullet")
    assert read(saved(document), "a.docx").pages[0].text == f"- 1. Alfa\n- 2. Beta\n{indent}- 5 mg"
