import pytest

from resources.citations.claims.pairings import misplaced_measures

AGES = "Lek Alfa podaje się dorosłym w dawce 500 mg, a dzieciom 250 mg."
ROUTES = "Give 2 ml intravenously and 8 ml orally; never exceed 20 ml."
RISKS = "Dawka wynosi 15 mg (małe ryzyko) lub 45 mg (duże ryzyko)."
ROWS = "| Kobiety | 12–16 g/dl |\n\n| Mężczyźni | 14–18 g/dl |"


@pytest.mark.parametrize(
    ("claim", "source", "doubted"),
    [
        ("Dziecko dostaje 500 mg.", AGES, ["500 mg"]),
        ("Lek Alfa u dzieci: 500 mg.", AGES, ["500 mg"]),
        ("Lek Alfa podaje się dorosłym w dawce 250 mg.", AGES, ["250 mg"]),
        ("Dorosli dostaja 250 mg, a DZIECI 500 mg.", AGES, ["500 mg"]),
        ("Orally the dose is 2 ml, and intravenously 8 ml.", ROUTES, ["2 ml", "8 ml"]),
        ("Gdy ryzyko jest duże, daje się 15 mg.", RISKS, ["15 mg"]),
        ("U kobiet norma to 14–18 g/dl.", ROWS, ["14–18 g/dl"]),
    ],
)
def test_a_quantity_beside_another_ones_words_is_doubted(claim, source, doubted):
    assert misplaced_measures(claim, source) == doubted


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        *((source, source) for source in (AGES, ROUTES, RISKS, ROWS)),
        ("Dzieci dostają 250 mg, a dorośli 500 mg.", AGES),
        ("Lek Alfa podaje się dzieciom w dawce 250 mg.", AGES),
        ("Orally the dose is 8 ml, more than the 2 ml given intravenously.", ROUTES),
        ("Children take 250 mg.", AGES),
        ("Gdy ryzyko jest małe, dawka wynosi 15 mg.", RISKS),
        ("Dzieci dostają 5 mg.", "Dorośli i dzieci dostają odpowiednio 10 mg i 5 mg leku."),
    ],
)
def test_what_is_not_plainly_misplaced_passes(claim, source):
    assert misplaced_measures(claim, source) == []
