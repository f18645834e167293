import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from resources.citations.quotes import find_quote


@pytest.mark.parametrize(
    ("quote", "passage"),
    [
        ("serce pompuje krew.", "Serce  pompuje\nkrew"),
        ("węzeł zatokowo-przedsionkowy", "węzeł zato-\nkowo-\nprzedsionkowy"),
        ("węzeł zatokowy", "węzeł zato\u00adkowy"),
        ("tętno 60-100/min", "tętno 60 – 100 / min"),
        ('tak zwany "rozrusznik" serca', "tak zwany „rozrusznik” serca"),
        ("dawka to 50 μg", "dawka to 50µg"),
        ("Tachykardia to szybki rytm", "Tachykardia** to _szybki_ rytm"),
        ("…jony Ca2+ wnikają…", "jony Ca²⁺ wnikają"),
        ("atrial fibrillation", "atrial ﬁbrillation"),
        ("około 1500 ml", "około 1\u00a0500 ml"),
        ("zawał mięśnia", "zawał mie\u0328s\u0301nia"),
        ("nie wolno podawać leku", "Nie wolno podawać leku"),
        ("komora lewa komora prawa", "komora lewa\n- komora prawa"),
    ],
)
def test_typography_is_forgiven_and_the_span_is_exact(quote, passage):
    text = f"Wstęp ß. {passage}, i tak dalej."
    start, end = find_quote(quote, text)
    assert text[start:end] == passage


@pytest.mark.parametrize(
    ("quote", "text"),
    [
        ("5 mg leku doustnie", "Podaj 0,5 mg leku doustnie."),
        ("5 mg leku doustnie", "Podaj .5 mg leku doustnie."),
        (".5 mg leku doustnie", "Podaj 5 mg leku doustnie."),
        ("5 mg leku doustnie", "Podaj 25 mg leku doustnie."),
        ("10 mg leku doustnie", "Podaj 5–10 mg leku doustnie."),
        ("500 mg leku doustnie", "Podaj 1 500 mg leku doustnie."),
        ("dawka wynosi 5 mg", "Dawka wynosi 5 mg/kg."),
        ("dawka wynosi 5 mg", "Dawka wynosi 5 mg na kilogram."),
        ("dawka wynosi 5", "Dawka wynosi 5,5 mg."),
        ("dawka wynosi 5 mg", "Dawka wynosi 5 µg."),
        ("dawka wynosi 1 5 mg", "Dawka wynosi 15 mg."),
        ("dawka wynosi 510 mg", "Dawka wynosi 5-10 mg."),
        ("dawka wynosi 510 mg", "Dawka wynosi 5-\n10 mg."),
        ("liczba wynosi 103", "Liczba wynosi 10³."),
        ("ciśnienie wynosi 120", "Ciśnienie wynosi 120/80."),
        ("potencjał to 70 mV", "Potencjał to −70 mV."),
        ("70 mV w spoczynku", "Potencjał to -70 mV w spoczynku."),
        ("90% saturacji", "Alarm przy <90% saturacji."),
        ("matka z grupą Rh-", "Matka z grupą Rh+."),
        ("niedobór witaminy B", "Niedobór witaminy B12."),
        ("prawidłowy wynik", "To nieprawidłowy wynik."),
        ("prawidłowy wynik", "To nie-\nprawidłowy wynik."),
        ("steroidal drugs", "Use non-steroidal drugs."),
        ("wynik jest prawidłow", "Wynik jest prawidłowy."),
        ("podawać leku dzieciom", "Nie należy podawać leku dzieciom."),
        ("podawać leku dzieciom", "**Nie wolno** nigdy\npodawać leku dzieciom."),
        ("lek jest bezpieczny", "Nie wykazano, że lek jest bezpieczny."),
        ("recap the needle", "Do not recap the needle."),
        ("recap the needle", "Don’t ever recap the needle."),
        ("this drug should", "This drug should not be crushed."),
        ("lek działa szybko", "Lek nie działa szybko."),
        ("serce", "Serce bije."),
        ("to jest", "A to jest serce."),
        ("...", "..."),
    ],
)
def test_a_changed_meaning_or_a_trivial_quote_is_not_found(quote, text):
    assert find_quote(quote, text) is None


@pytest.mark.parametrize(
    "text",
    [
        "Nie zwlekaj. Podaj tlen choremu.",
        "Jeśli nie ma poprawy, podaj tlen choremu.",
        "Nie tylko podaj tlen choremu.",
        "## Gdy nie ma poprawy\nPodaj tlen choremu",
        "- nie zwlekaj\n- podaj tlen choremu\n- nie odchodź",
        "Nigdy podaj tlen choremu. Teraz podaj tlen choremu.",
    ],
)
def test_a_negation_of_another_clause_does_not_count(text):
    assert find_quote("podaj tlen choremu", text)


WORDS = st.lists(st.sampled_from(["serce", "żyła", "komora", "tętnica"]), min_size=2, max_size=6)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(WORDS, st.sampled_from([" ", "\n", "\u00a0"]), st.integers(1, 999), st.integers(1, 999))
def test_a_quote_is_found_exactly_when_its_number_is_right(words, space, dose, quoted):
    passage = space.join([str(dose), "mg", *words])
    text = f"Początek. {passage}. Koniec."
    for number in (dose, quoted):
        span = find_quote(f"{number} mg {' '.join(words).upper()}", text)
        assert span == ((10, 10 + len(passage)) if number == dose else None)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.text("aż 10.,-/²½\n*%", max_size=40))
def test_any_signs_inside_a_quote_leave_its_span_exact(noise):
    quote = f"Lewa {noise} komora {noise} serca"
    assert find_quote(quote, f"Początek. {quote}. Koniec.") == (10, 10 + len(quote))
