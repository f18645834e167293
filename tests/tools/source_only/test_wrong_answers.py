"""Which wrong answers a question gets, and which questions are worth asking with them."""

import pytest

from tests.tools.source_only.support import by_key, passage, questions

ARTERIES = (
    "The splenic artery is a winding vessel behind the upper stomach wall. "
    "The renal artery is a short vessel that feeds one whole kidney. "
)


def english(*texts, option_count=2, **place):
    return by_key(passage(" ".join(texts), language="en", **place), option_count=option_count)


def test_a_stem_that_names_a_class_needs_wrong_answers_of_that_class():
    key = "The portal trunk is a wide, short vein that carries nutrients into the liver."
    assert "The portal trunk" not in english(key, ARTERIES)
    vein = "The azygos vein is a long vessel that climbs beside the spine."
    assert english(key, ARTERIES, vein)["The portal trunk"].options[1] == "The azygos vein"


def test_a_stem_that_names_a_muscle_is_not_asked_among_bones():
    key = "The diaphragm is a broad muscle that pulls air into the chest."
    assert "The diaphragm" not in english(key, "The sternum is a flat bone that joins the ribs.")


def test_an_artery_is_not_asked_among_veins_alone():
    vein = "The azygos vein drains the back wall of the chest."
    assert english(vein, "The splenic artery supplies the tail of the pancreas with oxygen.") == {}


def test_a_class_and_a_particular_thing_are_not_set_against_each_other():
    made = english(
        "A shunt is a passage that lets blood bypass an organ.", ARTERIES, option_count=3
    )
    assert made == {}


def test_a_stem_that_names_both_sides_favours_neither():
    key = "The right lung is a spongy organ with more lobes than its left twin, right of the heart."
    assert "The right lung" in english(key, "The spleen is a soft organ that filters old blood.")


def test_a_short_definition_is_not_padded_with_another_pair():
    pairs = (
        "Raised blood sugar is called hyperglycemia. Reduced blood sugar is called hypoglycemia. "
        "Ketosis is a condition in which fat breakdown floods the body with acids. "
        "Cyanosis is a condition in which lips and fingers turn blue."
    )
    assert "hyperglycemia" in english(pairs)
    assert "hyperglycemia" not in english(pairs, option_count=4)


def test_an_abbreviation_is_no_wrong_answer_to_its_full_name():
    key = "The submental node is a small clump of tissue under the chin."
    assert english(key, "A cold swells the SM node. Doctors feel the SM node.") == {}
    made = english(key, "A cold swells the PA node. Doctors feel the PA node.")
    assert made["The submental node"].options[1] == "The PA node"


def test_a_procedure_that_is_only_mentioned_is_a_wrong_answer():
    key = "Gastroscopy is a procedure in which a camera is passed into the stomach."
    made = english(key, "Some need colectomy. Few regret colectomy.")
    assert made["Gastroscopy"].options[1] == "Colectomy"


def test_a_named_condition_is_no_wrong_answer_among_parts_of_the_body():
    key = "The ileocecal valve is a fold that stops stool flowing backward."
    condition = "If a fold tears and stool leaks backward, the condition is called the flail valve."
    made = english(key, condition, "Bile passes the spiral valve. Stones block the spiral valve.")
    assert made["The ileocecal valve"].options[1] == "The spiral valve"


def test_a_place_takes_no_wrong_answer_of_another_sort():
    key = "Between the small bowel and the colon is the ileocecal valve."
    muscle = "The caecal muscle is a thin ring that squeezes food along the small bowel."
    assert "the ileocecal valve" not in english(key, muscle)


@pytest.mark.parametrize(("heading", "is_asked"), [("Renal Arteries", False), ("Vessels", True)])
def test_a_member_of_a_group_is_no_wrong_answer_to_the_group(heading, is_asked):
    text = (
        "The renal arteries supply both kidneys with a fifth of all blood. "
        "The arcuate arteries run along the border of cortex and medulla."
    )
    assert ("The renal arteries" in english(text, heading=heading)) == is_asked


@pytest.mark.parametrize(
    ("sequel", "is_asked"),
    [("It is made of the", False), ("It consists of two lips, unlike the", True)],
)
def test_a_part_is_no_wrong_answer_but_a_thing_compared_is(sequel, is_asked):
    text = (
        f"The ileocecal valve is a fold that stops stool flowing backward. {sequel} spiral valve. "
        "The spiral valve is a twisted ridge inside the cystic duct."
    )
    assert ("The ileocecal valve" in english(text)) == is_asked


def test_a_measure_from_a_later_section_is_a_wrong_answer():
    text = "Compliance is the volume gained by lungs for each unit of effort."
    key = passage(text, language="en", page=1)
    text = "Diuresis is the amount of urine made by kidneys every minute."
    later = passage(text, language="en", page=9, position=40)
    assert "Compliance" in by_key(key, pool=[key, later], option_count=2)


def test_a_term_is_asked_by_one_definition_only():
    text = (
        "Afazja to utrata mowy po udarze mózgu. Ataksja to brak zborności ruchów kończyn. "
        "Afazja to niezdolność rozumienia oraz budowania zdań."
    )
    keys = [each.options[each.key] for each in questions(passage(text), option_count=2)]
    assert sorted(keys) == ["Afazja", "Ataksja"]


def test_a_name_inside_a_longer_word_gives_nothing_away():
    text = "Fazja to zdolność płynnego budowania zdań; afazja to utrata mowy po udarze mózgu."
    assert set(by_key(passage(text), option_count=2)) == {"Fazja", "Afazja"}


def test_a_cell_that_lists_what_other_rows_do_is_not_asked_or_not_against_them():
    rows = (
        "| Morfina | silny ból, duszność |\n| Ibuprofen | ból, gorączka, zapalenie |\n"
        "| Furosemid | obrzęki, nadciśnienie, duszność |\n| Heparyna | zakrzepica |"
    )
    table = passage(f"| Lek | Wskazania |\n|---|---|\n{rows}")
    assert "Morfina" not in by_key(table, option_count=2)
    assert set(by_key(table, option_count=3)["Ibuprofen"].options[1:]) == {"Furosemid", "Heparyna"}
    assert "Ibuprofen" not in by_key(table, option_count=4)


def test_a_cell_with_a_list_ranks_below_a_cell_with_one_fact():
    rows = "| Ibuprofen | ból, gorączka |\n| Heparyna | świeża zakrzepica żył głębokich |"
    table = passage(f"| Lek | Wskazania |\n|---|---|\n{rows}")
    assert list(by_key(table, option_count=2)) == ["Heparyna", "Ibuprofen"]


def test_only_the_longest_step_of_a_section_is_timed_but_every_norm_is():
    text = (
        "The latent phase of a twitch lasts about 2 ms. "
        "The shortening of a slow fibre takes about 90 ms. "
        "A normal blink reflex delay is about 30 ms."
    )
    assert set(english(text, option_count=4)) == {"90 ms", "30 ms"}


def test_a_second_quantity_in_one_unit_ranks_below_the_first_in_another():
    text = (
        "The bladder contains about 400 mL. The stomach contains about 900 mL. "
        "The healthy liver of a grown man weighs about 1500 g."
    )
    assert list(english(text, option_count=4)) == ["400 mL", "1500 g", "900 mL"]


def test_an_adverb_that_opens_a_point_is_no_term():
    text = (
        "- Nykturia – oddawanie moczu w nocy\n"
        "- Dyzuria – bolesne oddawanie moczu\n"
        "- Najrzadziej: krew widoczna gołym okiem"
    )
    assert by_key(passage(text), option_count=3) == {}
