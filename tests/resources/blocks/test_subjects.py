import pytest

from resources.blocks.model import Block, Kind, Run, Style
from tests.resources.blocks.support import blocks_of, line, of_kind, page, subjects


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("**Leki**\n\n**Alfa**\n- 1 g\n\n**Beta**\n- 5 mg", "Leki > Beta"),
        ("**Opioidy**\n**Alfa**\n1 g\n\n**Inne**\n**Beta**\n5 mg", "Inne > Beta"),
        ("ALFA\n1 g\n\nBETA\n\n**Dzieci**\n5 mg", "BETA > Dzieci"),
        ("# Leki\n2.4.5 Alfa\n1 g\n\n2.4.6. Beta\n5 mg", "Leki > 2.4.6. Beta"),
        ("1. Leki\n1.1. Alfa\nStary lek.\n2. Płyny\n5 mg", "2. Płyny"),
        ("**Alfa**\nLek.\n**Dawka**\n1 g\n**Beta**\nLek.\n**Dawka**\n5 mg", "Beta > Dawka"),
        ("**Alfa**\n**Dorośli:**\n- 1 g\n**Dzieci:**\n- 5 mg", "Alfa > Dzieci"),
        ("##Alfa\n1 g\n##Beta\n5 mg", "Beta"),
        ("1. Alfa\nDawka to 1 g\n2. Beta\n5 mg", "Beta"),
        ("1. Alfa\n**Dawka:**\n- 1 g\n2. Beta\n**Dawka:**\n- 5 mg", "Beta > Dawka"),
        ("- Dorośli:\n- do 1 g\n- Dzieci:\n- 5 mg", "Dzieci"),
        ("- Dzieci:\n- zawiesina\n- Dawka\n  - 5 mg", "Dawka"),
        ("Dzieciom podaje się:\n\n5 mg", "Dzieciom podaje się"),
        ("Dzieci:\n- syrop\n\n5 mg", ""),
        ("> - Alfa\n>   - 5 mg", "Alfa"),
        ("h. Alfa\ni. Beta\n- 5 mg", "Beta"),
        ("g) Alfa\nh) Beta\ni. rano\nii. 5 mg", "Beta"),
    ],
)
def test_a_dose_stands_under_what_names_it(text, subject):
    assert subjects(text)["5 mg"] == subject


@pytest.mark.parametrize(
    "stressed",
    [
        "**Nie podawać dożylnie**",
        "NIE PODAWAĆ POTASU!",
        "**Dawka maksymalna 4 g**",
        "HDL <50",
        "GCS 15",
    ],
)
def test_a_stressed_warning_is_no_heading(stressed):
    assert not of_kind(Kind.HEADING, f"{stressed}\n\nLek działa krótko.")


@pytest.mark.parametrize("text", ["2.5 mg rano\nPotem nic.", "1. Alfa\n1.1. Rano\n1.2. W nocy"])
def test_a_quantity_and_a_numbered_list_are_no_headings(text):
    assert not of_kind(Kind.HEADING, text)


@pytest.mark.parametrize("inner", [("1.", "2."), ("•", "•"), ("a)", "b)")])
def test_roman_items_keep_their_own_lists_over_a_page_break(inner):
    first = page(1, "Czynniki:", "i. korzystne", f"{inner[0]} młodość", f"{inner[1]} płeć")
    second = page(2, "ii. niekorzystne", f"{inner[0]} starość", f"{inner[1]} otyłość")
    found = subjects(first, second)
    assert {found["młodość"], found["płeć"]} == {"Czynniki > korzystne"}
    assert {found["starość"], found["otyłość"]} == {"Czynniki > niekorzystne"}


def test_a_name_that_starts_like_a_marker_keeps_its_letter():
    assert list(subjects("E. coli żyje w jelicie.\n\nm. smukły przywodzi udo")) == [
        "E. coli żyje w jelicie.",
        "m. smukły przywodzi udo",
    ]


@pytest.mark.parametrize(("is_slide", "subject"), [(False, "Alfa"), (True, "")])
def test_a_subject_runs_on_over_pages_but_not_slides(is_slide, subject):
    first = page(1, line("Alfa", Kind.HEADING, level=1), "1 g", is_slide=is_slide)
    assert subjects(first, page(2, "5 mg", is_slide=is_slide))["5 mg"] == subject


def test_an_empty_heading_ends_a_column():
    title, column = line("Alfa", Kind.HEADING, level=1), line("Dzieci", Kind.HEADING, level=2)
    caption = line("Uwagi.", Kind.FIGURE)
    found = subjects(page(1, title, column, "1 g", Block(Kind.HEADING, level=2), caption))
    assert found == {"Alfa": "", "Dzieci": "Alfa", "1 g": "Alfa > Dzieci", "Uwagi.": "Alfa"}


@pytest.mark.parametrize("apart", [{"is_hidden": True}, {"asset": "key"}])
def test_what_is_hidden_or_in_a_picture_is_not_the_subject_of_the_text(apart):
    other = [line("Beta", Kind.HEADING, level=1, **apart), line("1 g", **apart)]
    found = subjects(page(1, line("Alfa", Kind.HEADING, level=1), *other, "5 mg"))
    assert found["5 mg"] == "Alfa" and found["1 g"].endswith("Beta")


def test_a_footnote_moves_to_its_sign():
    text = "## Alfa\nDo 4 g.[^1]\n## Beta\nDo 5 mg.\n\n[^1]: W marskości 2 g.\n[^2]: Bez znaku."
    found = subjects(text)
    assert list(found)[1:3] == ["Do 4 g.", "W marskości 2 g."]
    assert (found["W marskości 2 g."], found["Bez znaku."]) == ("Alfa > Do 4 g", "")


def test_an_annotation_belongs_to_the_block_before_it_and_breaks_no_list():
    remark = line("Errata: 5 mg", Kind.ANNOTATION)
    found = subjects(page(1, "Dawki:", "• Alfa 50 mg", remark, "• Beta"))
    assert (found["Errata: 5 mg"], found["Beta"]) == ("Dawki > Alfa 50 mg", "Dawki")


def test_a_bibliography_ends_where_the_page_goes_on():
    books = "1. Nowak A.: Serce. PZWL, 2001.\n2. Anatomia człowieka"
    text = f"# Serce\nBije.\n\n**Bibliografia**\n{books}\n\nTętno dorosłego:\n- 60–100/min"
    blocks = blocks_of(text)
    assert [block.is_apparatus for block in blocks] == [False] * 2 + [True] * 3 + [False] * 2
    assert blocks[-1].subject == ("Serce", "Tętno dorosłego")


def test_the_sources_of_a_vitamin_are_no_bibliography():
    assert not any(block.is_apparatus for block in blocks_of("Źródła:\n- ryby\n- jaja"))


def test_the_readers_blocks_are_left_as_they_were():
    def made():
        return page(1, Block(Kind.PARAGRAPH, (Run("Alfa", Style.BOLD),)), "a) 1 g", "b) 2 g")

    given = made()
    assert blocks_of(given)[-1].subject == ("Alfa",) and given == made()
