import random
from contextlib import suppress

import pytest

from resources.citations.claims.arithmetic import BadCalculation
from resources.citations.claims.workings import calculate, find_workings
from resources.citations.markers import check_markers
from resources.citations.sources import SourceList
from tests.support.documents import passages_from

QUOTE = "[[1: Podaje się 0,5 ml/kg roztworu]]"


@pytest.mark.parametrize(
    ("expression", "unit", "result"),
    [
        ("0,5 ml/kg × 70 kg", "", "= 35 ml"),
        ("0.1 mg + 0.2 mg", "", "= 0.3 mg"),
        ("1,125 mg × 2", "", "= 2,25 mg"),
        ("15 mg/kg m.c. × 3500 g", "", "= 52,5 mg"),
        ("700 mg / 70 kg", "", "= 10 mg/kg"),
        ("1 g ÷ 250 mg/5 ml", "", "= 20 ml"),
        ("1 g : 250 mg", "", "= 4"),
        ("10 / 2 ml", "", "= 5/ml"),
        ("1 g - 250 mg", "mg", "= 750 mg"),
        ("5 µg/kg/min × 80 kg", "mg/h", "= 24 mg/h"),
        ("1000 ml × 20 kropli/ml / 8 h", "/min", "≈ 41,67/min"),
        ("60 mg/kg/dobę × 20 kg", "", "= 1200 mg/dobę"),
        ("120 ml/h × 30 min", "", "= 60 ml"),
        ("10% × 500 ml", "", "= 50 ml"),
        ("81 kg / (1,8 m)²", "", "= 25 kg/m²"),
        ("50 mg/m² × 1,8 m²", "", "= 90 mg"),
        ("80 j.m./kg × 70 kg", "", "= 5600 j.m."),
        ("81 / 1,8²", "", "= 25"),
        ("1/3 × 90 mg", "", "= 30 mg"),
        ("4 × 10⁹/l × 5 l", "", "= 20000000000"),
        ("0,25 mg", "µg", "= 250 µg"),
    ],
)
def test_the_result_is_exact_and_its_working_passes_the_check(expression, unit, result):
    working = calculate(expression, unit)
    assert working == f"{expression} {result}"
    assert [each.is_right for each in find_workings(f"Wynik – **{working}** (raz).")] == [True]


@pytest.mark.parametrize(
    ("expression", "unit"),
    [
        ("5 mg + 5 ml", ""),
        ("5 mg/kg × 70 kg", "ml"),
        ("5 mg", "łyżki"),
        ("5 mg", "mg łyżki"),
        ("5 funtów × 2", ""),
        ("100 mg + 10%", ""),
        ("1,000 mg × 2", ""),
        ("1 mg / 0", ""),
        ("(1 + 2", ""),
        ("", ""),
        ("2^5", ""),
        ("1,2,3 × 2", ""),
        ("5-10 × 70", ""),
        ("(" * 19 + "1 mg" + ")²" * 19, "g"),
        ("abs(1)", ""),
        ("9**9**9", ""),
        ("(" * 12 + "99" + ")²" * 12, ""),
        ("1 + " * 100 + "1", ""),
    ],
)
def test_what_is_not_sound_arithmetic_is_refused(expression, unit):
    with pytest.raises(BadCalculation):
        calculate(expression, unit)


@pytest.mark.parametrize(
    ("sentence", "is_right"),
    [
        ("5–10 mg/kg × 70 kg = 350–700 mg", True),
        ("5–10 mg/kg × 70 kg = 700 mg", False),
        ("5–10 mg/kg × 70 kg = 35–700 mg", False),
        ("BMI = 70 kg / (1,75 m)² = 22,9.", True),
        ("1000 ml / 24 h = 42 ml/h", True),
        ("1 g / 3 = ⅓ g", True),
        ("1 mg / 2 = 1 mg", False),
        ("2 + 3 × 4 = 12", False),
    ],
)
def test_a_working_as_people_write_it(sentence, is_right):
    assert [each.is_right for each in find_workings(sentence)] == [is_right]


def test_any_mix_of_signs_gives_a_result_or_a_refusal():
    rng = random.Random(1)
    pieces = ["2", "0", "⅓", "1,5 mg", "3 kg", "5%", "10^99", " ", *"()²×/+-=≈:"]
    for _ in range(500):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 9)))
        assert all(each.text in text for each in find_workings(text))
        with suppress(BadCalculation):
            assert calculate(text)


def checked(raw, request="Ile dla pacjenta 70kg?"):
    sources = SourceList()
    sources.add(passages_from("Podaje się 0,5 ml/kg roztworu. Ampułka ma 10 ml."))
    sources.requests = [request]
    return check_markers(raw, sources)


@pytest.mark.parametrize(
    "raw",
    [
        f"Dla 70 kg: 0,5 ml/kg × 70 kg = 35 ml. {QUOTE}",
        f"Podaj 35 ml (0,5 ml/kg x 70 kg = 35 ml) {QUOTE}.",
        f"Dawka to 0,5 ml/kg {QUOTE}. Zatem 0,5 ml/kg × 70 kg = 35 ml. Podaj 35 ml.",
        f"0,5 ml/kg × 70 kg = 35 ml {QUOTE}. 35 ml / 10 ml = 3,5 ampułki [[1: Ampułka ma 10 ml]]",
    ],
)
def test_a_shown_working_on_cited_and_own_inputs_goes_to_the_second_reading(raw):
    cited = checked(raw)
    assert "unconfirmed" not in cited.plain and not cited.has_uncited
    assert cited.open_claims[-1].workings
    assert "0,5 ml/kg" in cited.open_claims[-1].source


@pytest.mark.parametrize(
    "raw",
    [
        f"0,5 ml/kg × 70 kg = 350 ml. {QUOTE}",
        f"0,5 ml/kg × 70 kg = 35 mg. {QUOTE}",
        f"0,5 ml/kg × 70 kg = 10 ml. {QUOTE} [[1: Ampułka ma 10 ml]]",
        f"0,5 ml/kg × 80 kg = 40 ml. {QUOTE}",
        f"5 ml/kg × 70 kg = 350 ml. {QUOTE}",
        f"0,5 ml/kg × 70 kg = 35 ml, czyli 45 ml. {QUOTE}",
        f"Podaj 35 ml. {QUOTE}",
        "0,5 ml/kg × 70 kg = 35 ml.",
    ],
)
def test_a_wrong_result_an_uncited_input_or_a_hidden_working_is_unconfirmed(raw):
    cited = checked(raw)
    assert cited.plain.endswith("[unconfirmed]") and not cited.open_claims


def test_a_calculation_on_the_students_own_figures_needs_no_quote():
    raw = "500 ml / 4 h = 125 ml/h."
    assert checked(raw, "500 ml w 4 godziny, jaki przepływ?").text == raw


def test_a_dose_is_not_confirmed_by_the_student_asking_about_it():
    assert checked(f"Tak, 50 ml. {QUOTE}", "Czy podaje się 50 ml?").doubts


def test_advice_around_the_students_own_figures_is_shown_as_uncited():
    assert checked("Podaj dożylnie 2 mg/kg × 70 kg = 140 mg.", "2 mg/kg, 70 kg").has_uncited


def test_the_students_own_rate_is_not_backed_by_a_quote_with_another():
    raw, request = f"5 ml/kg × 70 kg = 350 ml. {QUOTE}", "Daję 5 ml/kg, ile dla 70 kg?"
    assert "5 ml/kg" in checked(raw, request).doubts[0][1].reason
    assert not checked(f"Zamiast 0,5 ml/kg liczysz {raw}", request).doubts
