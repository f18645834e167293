import pytest

from resources.text.words import is_same_word, root_of, stem_of


@pytest.mark.parametrize(
    "forms",
    [
        "komora komorze komorę komór komorach",
        "nerka nerce nerek nerkami nerke",
        "zastawka zastawek zastawce",
        "żołądek żołądka zoladkiem",
        "palec palca palców palcow",
        "dziecko dzieci dzieciom dziecku",
    ],
)
def test_the_forms_of_a_word_have_one_stem_with_or_without_diacritics(forms):
    assert len({stem_of(form, "pl") for form in forms.split()}) == 1


@pytest.mark.parametrize(("one", "other"), [("doustnie", "dozylnie"), ("rak", "racja")])
def test_different_words_stay_apart(one, other):
    assert root_of(one, "pl") != root_of(other, "pl")
    assert not is_same_word(one, other)
