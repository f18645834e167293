import pytest

from resources.blocks.model import Page
from resources.blocks.stored_text import page_from_text
from resources.citations.citation import Citation
from resources.extraction.markdown.lines import page_from_markdown
from resources.library.rereading.comparison import Comparison

AROUND = (
    "# Leki\n\nTramadol podaje się w dawce 50 mg doustnie.\n\n{}\n\nKontroluj oddech co 15 minut."
)


def compare(quote, new, old=None):
    before = page_from_text(AROUND.format(old or quote))
    after = Page(page_from_markdown(AROUND.format(new)).blocks)
    return Comparison([before], [after]), Citation("material://1", "Leki", None, quote)


@pytest.mark.parametrize(
    ("quote", "new", "shown"),
    [
        ("Fentanyl podaje się w dawce 50 mg.", "Fentanyl podaje się w dawce 50 µg.", None),
        ("Fentanyl 50 mg, tramadol 50 mg", "Fentanyl 50 µg, tramadol 50 mg", None),
        ("Dawka atropiny to 10,5 mg", "Dawka atropiny to ~~1~~0,5 mg", "Dawka atropiny to 0,5 mg"),
        ("Leukocyty: 4–10 × 109/l", "Leukocyty: 4–10 × 10⁹/l", None),
        ("Liczba komórek sięga 10", "Liczba komórek sięga 10⁹", None),
        ("Podaj 11/2 tabletki rano", "Podaj 1½ tabletki rano", None),
        ("Gorączka to temperatura 38 °C", "Gorączka to temperatura ≥ 38 °C", None),
        ("Potas we krwi: 45 mmol/l", "Potas we krwi: [?]", None),
        ("| Fentanyl | 50 mg |", "| Fentanyl | 50 µg |", None),
        ("Heparynę wstrzykuje się w udo.", "~~Heparynę wstrzykuje się w udo.~~", ""),
        ("Heparyna: 5000 j.m. podskórnie", "~~Heparyna: 5000 j.m. podskórnie~~", ""),
    ],
)
def test_a_changed_quote_is_found_with_its_new_reading(quote, new, shown):
    comparison, citation = compare(quote, new)
    assert comparison.has_changed(citation)
    assert comparison.new_reading(citation) == (new if shown is None else shown)


@pytest.mark.parametrize(
    ("quote", "new"),
    [
        ("Morfina: 10 mg co 4 godziny", "**Morfina:** 10 mg co 4 godziny"),
        ("Morfma dziala w dawce 10mg", "Morfina działa w dawce 10 mg"),
        ("Morfina 10 mg dożylnie", "| Morfina | 10 mg | dożylnie |"),
        ("- 1. Morfina 10 mg\n- 2. Kodeina 30 mg", "a) Morfina 10 mg\nb) Kodeina 30 mg"),
        ("Blokuje receptory b w sercu", "Blokuje receptory β w sercu"),
    ],
)
def test_a_quote_whose_quantities_stand_has_not_changed(quote, new):
    comparison, citation = compare(quote, new)
    assert not comparison.has_changed(citation)


def test_an_equal_line_under_another_drug_does_not_hide_the_change():
    old = "Kodeina\n\nDawka wynosi 30 mg.\n\nFentanyl\n\nDawka wynosi 30 mg."
    comparison, citation = compare("Dawka wynosi 30 mg.", f"{old[:-3]}µg.", old)
    assert comparison.has_changed(citation)
    assert comparison.new_reading(citation) == "Dawka wynosi 30 µg."


def test_a_quote_that_was_never_there_has_not_changed():
    comparison, citation = compare("Fentanyl: 7 mg", "Fentanyl: 50 µg", "Fentanyl: 50 mg")
    assert not comparison.has_changed(citation)
