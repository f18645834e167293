"""No repair changes a dose, and no quote with another dose is found."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from resources.citations.quotes import find_quote
from resources.extraction.repair import clean, one_line

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)
NUMBERS = st.sampled_from(["5", "15", "50", "0,5", "1,5", "5,5", "1 500", "500", "1/5", "5–15"])
UNITS = st.sampled_from(["mg", "g", "µg", "ml", "mg/kg", "mg/kg/dobę", "mg/dl", "j.m.", "%"])
DOSES = st.tuples(st.sampled_from(["", "<", "≥"]), NUMBERS, UNITS).map(
    lambda parts: "{}{} {}".format(*parts)
)
SHAPES = st.sampled_from(["{} podaje się doustnie", "Podaje się doustnie {}", "Podaj {} doustnie"])
INVISIBLE = st.text(st.sampled_from("\0\x07\xad\u200b\u2060\ufeff\ufffe"), min_size=1)


@quick
@given(SHAPES, DOSES, DOSES, st.integers(1, 8))
@example("{} podaje się doustnie", "5–15 mg", "5 mg", 1)
def test_a_quote_is_found_only_with_the_same_sign_number_and_unit(shape, dose, another, cut):
    text = f"Uwaga. {shape.format(dose)}; potem przerwa."
    assert find_quote(shape.format(dose), text)
    for other in (another, dose[cut:], dose[:cut], dose[:cut] + dose[cut + 1 :]):
        is_the_same = other.replace(" ", "").rstrip(".") == dose.replace(" ", "").rstrip(".")
        leaves_the_dose_out = not any(map(str.isdigit, other))
        if not (is_the_same or leaves_the_dose_out):
            assert find_quote(shape.format(other), text) is None, other


@quick
@given(SHAPES, DOSES, st.sampled_from([" ", "\xa0", "\u202f", "\n", "\t"]), INVISIBLE)
def test_odd_spaces_and_invisible_marks_are_mended_without_touching_the_dose(
    shape, dose, space, invisible
):
    sentence = shape.format(dose)
    damaged = sentence.replace(" ", space).replace("doustnie", f"doust{invisible}nie")
    assert one_line(damaged) == sentence


@quick
@given(st.integers(0, 999), INVISIBLE, st.integers(0, 999))
def test_nothing_invisible_joins_two_numbers(first, invisible, second):
    assert clean(f"{first}{invisible}{second}") in (f"{first} {second}", f"{first}-{second}")
