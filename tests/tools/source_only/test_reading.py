"""The turns of phrase that are read as a definition."""

import pytest

from tests.tools.source_only.support import by_key, cards, passage


def english(text):
    return cards(passage(text, language="en"))


@pytest.mark.parametrize(
    ("text", "front", "back"),
    [
        (
            "Lymph is gathered by the submental (SM) node, a small clump of tissue under the chin.",
            "What is the submental node?",
            "A small clump of tissue under the chin",
        ),
        (
            "This state is called cirrhosis, a scarring of the liver that blocks portal flow.",
            "What is cirrhosis?",
            "A scarring of the liver that blocks portal flow",
        ),
        (
            "Between the small bowel and the colon is the ileocecal valve.",
            "Between the small bowel and the colon is _____.",
            "The ileocecal valve",
        ),
        (
            "Between the ileum and the large bowel is the ileum valve, or Bauhin valve.",
            "Between the ileum and the large bowel is _____.",
            "The Bauhin valve",
        ),
        (
            "The deepest layer of the eye wall, the retinal membrane, is fed by tiny vessels.",
            "The deepest layer of the eye wall is _____.",
            "The retinal membrane",
        ),
        (
            "The small U wave represents late recovery of the papillary muscles.",
            "_____ represents late recovery of the papillary muscles.",
            "The U wave",
        ),
        (
            "The splenic artery distributes blood to the pancreas and upper stomach.",
            "_____ distributes blood to the pancreas and upper stomach.",
            "The splenic artery",
        ),
        (
            "The femoral bone has the highest resistance to bending and twisting loads.",
            "_____ has the highest resistance to bending and twisting loads.",
            "The femoral bone",
        ),
    ],
)
def test_an_english_term_is_read_wherever_it_stands(text, front, back):
    assert english(text) == {front: back}


@pytest.mark.parametrize(
    "text",
    [
        "Fainting is caused by stenosis, a leak of the mitral leaflets, or severe blood loss.",
        "Fainting is caused by stenosis, a leak of the mitral leaflets and severe blood loss.",
        "Fainting is caused by stenosis, or a leak of the thin mitral leaflets.",
        "Falls cause damage to the femoral artery, a source of sudden massive bleeding.",
        "Owing to cirrhosis, a third of the admitted drinkers will bleed heavily.",
        "Blood passes to the renal artery, the first artery of the upper urinary tract.",
        "Pain spreads to the sciatic nerve, a disorder of older manual workers.",
        "The deepest layer of the eye is also the thinnest coat, the retinal membrane.",
        "The deepest and thinnest layer is the retinal membrane.",
    ],
)
def test_a_list_or_a_clause_after_a_term_is_not_its_meaning(text):
    assert english(text) == {}


def test_a_loose_description_is_not_asked():
    assert english("The calyces are hollow extensions of the pelvis lined with urothelium.") == {}


def test_a_polish_term_is_read_past_an_insertion():
    text = (
        "Wątroba (łac. hepar), duży narząd, jest niezbędna w rozkładaniu leków i wytwarzaniu żółci."
    )
    assert list(cards(passage(text)).values()) == ["Wątroba"]


def test_an_opening_aside_stays_in_the_stem_and_the_options_agree_with_it():
    text = (
        "Położona za żołądkiem trzustka (łac. pancreas) wydziela hormony sterujące glikemią. "
        "Gruczoł krokowy (łac. prostata) wydziela płyn odżywiający męskie plemniki. "
        "Szyszynka (łac. epiphysis) reguluje dobowy rytm snu oraz czuwania."
    )
    made = by_key(passage(text), option_count=2)["trzustka"]
    assert made.stem.startswith("Położona za żołądkiem _____ wydziela")
    assert made.options == ("trzustka", "szyszynka")
    assert "trzustka" not in by_key(passage(text), option_count=3)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "The ovalis is a shallow pit with a smooth oval rim."),
        ("pl", "Tyłozgięcie to odchylenie trzonu macicy ku tyłowi lub do tyłu."),
        ("pl", "Śródmózgowie to krótki odcinek cewy leżący tuż za kresomózgowiem."),
    ],
)
def test_a_short_or_buried_root_gives_the_answer_away(language, text):
    assert cards(passage(text, language=language)) == {}


def test_a_glossary_may_spell_out_a_short_root():
    assert cards(passage("- Krwiomocz – domieszka krwi")) == {"Krwiomocz": "Domieszka krwi"}
