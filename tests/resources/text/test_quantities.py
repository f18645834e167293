from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from resources.citations.quotes import find_quote
from resources.text.quantities import (
    changed_quantities,
    find_quantities,
    grouped_quantities,
    unsupported_quantities,
)


def test_quantities_have_spans_values_and_units():
    text = "1. Podaj 0,5 mg/kg B12 przy tętnie 60–100 uderzeń na minutę i −5 °C [2]."
    assert [(text[f.start : f.end], f.value, f.unit) for f in find_quantities(text)] == [
        ("0,5 mg/kg", Decimal("0.5"), "mg/kg"),
        ("60", 60, "/min"),
        ("100 uderzeń na minutę", 100, "/min"),
        ("−5 °C", -5, "°"),
    ]


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("0.5 mg", "0,50 miligrama"),
        ("1,000 ml", "1 000 mililitrów"),
        ("15 min", "15 minutes"),
        ("15 minut", "a 15-minute walk"),
        ("50 mcg", "50 μg"),
        ("4 jamy", "Serce ma cztery jamy."),
        ("24 h", "twenty-four hours"),
        ("60 bpm", "od 60 do 100 uderzeń na minutę"),
        ("120 mm Hg", "120/80 mmHg"),
        ("37°C", "37 stopni Celsjusza"),
        ("4 500 000", "4,5–5 mln"),
        ("0,5 tabletki", "½ tabletki"),
        ("5", "5 mg"),
        ("5–10 mg", "between 5 and 10 mg"),
        ("140/90 mmHg", "skurczowe 140 mmHg lub rozkurczowe 90 mmHg"),
        ("19th", "w XIX wieku"),
        ("1960s", "od 1960 roku"),
        ("5 l/min", "5 litrów krwi na minutę"),
        ("Ile krwi na minutę? 5 l", "5 l/min"),
        ("2 razy dziennie", "2 razy na dobę"),
        ("70 mg", "| Dawka (mg) |\n| 70 |"),
        ("1,025", "Gęstość moczu sięga 1,025 i jest zmienna."),
        ("One of them carries CO2.", "Nothing here."),
    ],
)
def test_the_same_quantity_in_another_spelling_is_supported(claim, source):
    assert unsupported_quantities(claim, source) == []


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("5 mg", "0,5 mg"),
        ("5 mg", ".5 mg"),
        ("5 mg", "25 mg"),
        ("5 mg", "5 µg"),
        ("5 mg", "5 g"),
        ("5 mg", "5 mg/kg"),
        ("5 mg", "5 mg na dobę"),
        ("5 mg/h", "5 mg/min"),
        ("5 mg", "5 tabletek po 10 mg"),
        ("500 mg", "1 500 mg"),
        ("pięć mg", "6 mg"),
        ("80/120 mmHg", "120/80 mmHg"),
        ("5–20 mg", "5–10 mg, najwyżej 20 mg"),
        ("4 h", "twenty-four hours"),
        ("2", "1/2 tabletki"),
        ("70 mV", "to -70 mV"),
        ("10⁶", "10⁹"),
        ("37°F", "37°C"),
        ("10 mg", "Czy ten mg jest już podany?"),
        ("1025", "Gęstość moczu sięga 1,025 i jest zmienna."),
    ],
)
def test_another_number_or_unit_is_unsupported(claim, source):
    assert unsupported_quantities(claim, source) == [claim]


def test_a_faithful_translation_changes_no_quantity():
    polish = "W 1990 roku podawano 0,5 mg przez 3 dni, a także 1 500 ml płynów na dobę."
    english = "In 1990 they gave 0.5 mg for three days, and also 1,500 mL of fluids per day."
    assert changed_quantities(polish, english) == []


def test_lost_added_and_changed_quantities_are_all_named():
    assert changed_quantities("5 mg, 2 ml, 2 ml", "5 g, 2 ml, 7 h") == [
        "5 mg",
        "2 ml",
        "5 g",
        "7 h",
    ]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.text("0123 .,-/⁻²^½mgl%\n(", max_size=30))
def test_any_text_supports_its_own_quantities(text):
    assert unsupported_quantities(text, text) == changed_quantities(text, text) == []


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("od 5 do 10 mg", [[5, 10]]),
        ("między 5 a 10 mg", [[5, 10]]),
        ("stosunek 30:2", [[30, 2]]),
        ("5 and 10 mg", [[5], [10]]),
        ("- 5 mg\n- 10 mg", [[5], [10]]),
    ],
)
def test_only_the_ends_of_a_range_or_ratio_are_grouped(text, values):
    assert [[each.value for each in group] for group in grouped_quantities(text)] == values


def test_a_quote_cannot_start_at_the_end_of_a_range_in_words():
    assert find_quote("10 mg doustnie", "Podaje się od 5 do 10 mg doustnie.") is None
