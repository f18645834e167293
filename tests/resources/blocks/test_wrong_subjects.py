"""Layouts in which a dose could pass for that of the drug above it."""

import pytest

from resources.blocks.model import Kind
from tests.resources.blocks.support import blocks_of, of_kind, page, subjects
from tests.support.documents import passages_from


def test_a_struck_title_ends_the_section_before_it():
    found = subjects("**Ibuprofen**\n\n400 mg\n\n**~~Petydyna~~**\n\n50 mg")
    assert (found["400 mg"], found["50 mg"]) == ("Ibuprofen", "")


def test_what_is_under_a_struck_item_is_not_written_under_its_neighbour():
    [passage] = passages_from("- Morfina\n  - 10 mg\n- ~~Petydyna~~\n  - 50 mg")
    assert passage.text == "- Morfina\n  - 10 mg\n- 50 mg"


def test_an_underlined_name_is_a_heading_and_an_underlined_fact_is_not():
    found = subjects("<u>Alfa</u>\n\n<u>Lek podaje się tylko rano</u>\n\n<u>Beta</u>\n\n5 mg")
    assert (found["Lek podaje się tylko rano"], found["5 mg"]) == ("Alfa", "Beta")


def test_a_section_of_a_table_ends_with_the_table():
    found = subjects("# Leki\n|Lek|Dawka|\n|-|-|\n|**NLPZ**||\n|Alfa|1 g|\n\nTlen 2 l/min.")
    assert (found["Alfa | 1 g"], found["Tlen 2 l/min."]) == ("Leki > NLPZ", "Leki")


def test_a_typed_note_takes_the_subject_of_its_sign():
    text = "# Alfa\nDo 4 g¹ na m².\n# Beta\nDo 5 mg.\n\n¹ W marskości 2 g.\n\n² Inna uwaga."
    assert [(each.subject[0], each.text) for each in passages_from(text)][1:] == [
        *[("Beta", "Do 5 mg."), ("Alfa", "¹ W marskości 2 g."), ("Beta", "² Inna uwaga.")]
    ]


@pytest.mark.parametrize(
    ("rows", "labels"),
    [
        ("|A|dorosły|9 mg|\n||dziecko|2 mg|\n|B|dorosły|1 g|", ["A", "A", "B"]),
        ("|A|rano|9 mg|\n|B|rano|2 mg|\n||Razem|11 mg|", ["A", "B", ""]),
        ("|A|rano|9 mg|\n||w nocy|2 mg|", ["A", ""]),
        ("|A|rano|9 mg|\n|~~B~~|w nocy|2 mg|\n||rano|1 g|", ["A", "", ""]),
    ],
)
def test_a_blank_label_is_the_one_above_only_where_rows_are_grouped(rows, labels):
    found = of_kind(Kind.ROW, f"|Lek|Kto|Dawka|\n|-|-|-|\n{rows}")
    assert [row.cells[0].text for row in found[1:]] == labels


def test_a_numbered_list_in_columns_has_no_header():
    rows = blocks_of("|1. Alfa|3. Gamma|5. Eta|\n|2. Beta|4. Delta|6. Jota|")
    assert not any(row.is_header for row in rows)


def test_a_bibliography_after_abbreviations_holds_no_pairs():
    text = "# Skróty\nNT – nadciśnienie\n\n**Piśmiennictwo**\n\n1. Nowak A.: Leki. Kraków 2020."
    assert [pair.text for pair in of_kind(Kind.PAIR, text)] == ["NT"]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Który z poniższych leków to opioid?\n- alfa\n- **beta**\n- gamma", [[0, 1, 0]]),
        ("Ile atropiny?\n- 5 mg\n- 0,5 mg\n- 50 mg", [[0, 0, 0]]),
        ("Odtrutka to:\n- alfa\n- beta\n- gamma\n\nOdp.: C", [[0, 0, 1]]),
        ("Jakie są objawy?\n- **ból**\n- gorączka\n- kaszel", []),
        ("Dostępne dawki:\n- 5 mg\n- 10 mg\n- 20 mg", []),
    ],
)
def test_bullets_are_options_only_on_evidence(text, keys):
    found = of_kind(Kind.QUESTION, text)
    assert [[option.is_key for option in each.options] for each in found] == keys


def test_a_note_with_an_asterisk_goes_to_its_sign_and_a_list_does_not():
    lines = ["ALFA", "Do 4 g*.", "BETA", "Do 3*2 g**.", "GAMMA", "Do 5 mg."]
    found = subjects(page(1, *lines, "* W marskości 2 g.", "** Bez recepty 1 g."))
    assert found["W marskości 2 g."].startswith("ALFA")
    assert found["** Bez recepty 1 g."].startswith("BETA")
    assert subjects(page(1, *lines, "* rano", "* w nocy"))["rano"] == "GAMMA"


@pytest.mark.parametrize("opening", ["**Naproksen 500 mg**", "**Naproksen** – lek o długim T½."])
@pytest.mark.parametrize("body", ["400 mg co 8 h.", "Dawki:\n- 400 mg co 8 h."])
def test_a_drug_that_opens_a_line_in_bold_ends_the_bold_title_of_another(opening, body):
    text = f"# NLPZ\n**Ibuprofen**\n\n{body}\n\n{opening}\n\nDo 1 g na dobę."
    found = subjects(text)
    assert found["400 mg co 8 h."].startswith("NLPZ > Ibuprofen")
    assert found["Do 1 g na dobę."] == "NLPZ > Naproksen"


@pytest.mark.parametrize(
    "lines",
    ["**Dawka 400 mg**", "Interakcje:\n\n**Warfaryna** – krwawienia.", "**Ibuprofen** drażni."],
)
def test_other_bold_openings_leave_the_title_in_place(lines):
    found = subjects(f"**Ibuprofen**\n\nLek z grupy NLPZ.\n\n{lines}\n\nDo 1200 mg na dobę.")
    assert found["Do 1200 mg na dobę."].startswith("Ibuprofen")
