import pytest

from tools.checks.repeats import SeenItems

SENTENCE = "Węzeł zatokowy jest naturalnym rozrusznikiem serca i nadaje mu rytm."
AORTA = ("Które naczynie wychodzi z lewej komory?", "Aorta")


def repeats(first, second):
    seen = SeenItems()
    seen.add(*first)
    return seen.repeats(*second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (AORTA, ("ktore naczynie wychodzi z lewej komory", "aorta")),
        (AORTA, ("Z lewej komory serca wychodzi jakie naczynie?", "aorta")),
        (AORTA, ("Jak nazywa się naczynie odchodzące od lewej komory?", "Aortą")),
        (AORTA, (AORTA[0], "Tętnica główna")),
        (
            ("Która zastawka leży w lewej komorze?", "Zastawka mitralna"),
            ("Którą z zastawek ma lewa komora?", "Mitralną"),
        ),
        (
            ("Which vessels carry blood to the heart?", "Veins"),
            ("Blood is carried to the heart by which vessel?", "A vein"),
        ),
        (
            ("Co jest naturalnym rozrusznikiem?", "Węzeł zatokowy", SENTENCE),
            ("Która struktura nadaje rytm?", "węzeł zatokowy", SENTENCE[:-1]),
        ),
    ],
)
def test_a_rewording_is_a_repeat(first, second):
    assert repeats(first, second) and repeats(second, first)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (AORTA, ("Które naczynie wychodzi z prawej komory?", "Pień płucny")),
        (AORTA, ("Które naczynie nie wychodzi z lewej komory?", "Aorta")),
        (("Veins ____.", "have valves"), ("Veins ____.", "hold most of the blood")),
        (AORTA, ("Gdzie najczęściej powstaje tętniak?", "Aorta")),
        (
            ("Jaka tkanka buduje ścianę lewej komory?", "Mięśniowa"),
            ("Jaka tkanka buduje ścianę prawej komory?", "Mięśniowa"),
        ),
        (
            ("Ile płatków ma zastawka aorty?", "3"),
            ("Ile płatków ma zastawka trójdzielna?", "3"),
        ),
        (
            ("Co to jest hipotonia?", "Zbyt niskie ciśnienie tętnicze krwi"),
            ("Co to jest hipertonia?", "Zbyt wysokie ciśnienie tętnicze krwi"),
        ),
        (
            ("Which statement is true?", "Veins have valves"),
            ("Which statement is true?", "Bile is made in the liver"),
        ),
        (
            ("Co jest naturalnym rozrusznikiem?", "Węzeł zatokowy", SENTENCE),
            ("Co węzeł zatokowy nadaje sercu?", "Rytm", SENTENCE),
        ),
    ],
)
def test_a_look_alike_is_not_a_repeat(first, second):
    assert not repeats(first, second) and not repeats(second, first)


def test_an_early_item_is_remembered_among_many_like_it():
    seen = SeenItems()
    seen.add(*AORTA)
    for number in range(500):
        seen.add(f"Które naczynie widać na rycinie {number}?", "Aorta")
    assert seen.repeats("Z lewej komory serca wychodzi jakie naczynie?", "aorta")
