import random

import pytest

from tests.support.banks import bring_in, record
from tools.study import attempts
from tools.study.shuffling import shuffled_order

PLAIN = ["aorta", "żyła wrotna", "pień płucny"]


def orders(options, explanation=""):
    return {tuple(shuffled_order(options, explanation, random.Random(n))) for n in range(80)}


@pytest.mark.parametrize("options", [PLAIN, ["A nerve", "A vein", "An artery"]])
def test_plain_options_come_in_every_order(options):
    assert len(orders(options)) == 6


@pytest.mark.parametrize(
    "last",
    [
        "wszystkie powyższe",
        "Żadne z powyższych",
        "zadna z odpowiedzi",
        "żaden z nich",
        "każda z nich",
        "brak prawidłowej odpowiedzi",
        "All of the above",
        "none of these",
    ],
)
def test_an_option_about_the_others_stays_below_them(last):
    found = orders([*PLAIN, last])
    assert len(found) == 6
    assert {order[-1] for order in found} == {3}


@pytest.mark.parametrize(
    "naming", ["A i B", "a oraz c", "prawidłowe A, C", "A+B", "a-c", "tylko A", "both a and b"]
)
def test_options_that_name_letters_keep_every_place(naming):
    assert orders([*PLAIN, naming]) == {(0, 1, 2, 3)}


@pytest.mark.parametrize(
    "naming", ["odpowiedzi 1 i 2", "pierwsza i druga odpowiedź", "dwie pierwsze", "tylko a", "d) x"]
)
def test_options_that_name_places_in_other_ways_keep_them_too(naming):
    assert orders([*PLAIN, naming]) == {(0, 1, 2, 3)}


@pytest.mark.parametrize("explanation", ["Odpowiedź b myli.", "Poprawna jest C.", "A is right."])
def test_an_explanation_that_names_a_letter_keeps_every_place(explanation):
    assert orders(PLAIN, explanation) == {(0, 1, 2)}


def test_shuffling_never_changes_the_grade(student):
    options = ["jeden", "dwa", "trzy", "cztery", "pięć"]
    bank = [record(f"Pytanie {n}?", options, keys={n % 5, n % 3}) for n in range(30)]
    attempt = attempts.start_practice(student, bring_in(student, bank).collection)
    assert len({tuple(item.options) for item in attempt.items.all()}) > 5
    for n, item in enumerate(attempt.items.all()):
        attempts.answer(attempt, n, [item.options.index(options[key]) for key in (n % 5, n % 3)])
    assert attempt.score == 30
