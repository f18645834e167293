import pytest

from resources.citations.markers import check_markers
from resources.citations.sources import SourceList
from tests.support.documents import passages_from

MARKERS = ["a) b)", "a. b.", "A. B.", "A) B)", "(a) (b)", "i. ii.", "I. II.", "1. 2.", "1) 2)"]
MARKERS += ["(1) (2)", "2.1. 2.2.", "- -", "• •", "➢ ➢", "+ +", "— —", "\uf0b7 \uf0b7"]


def passes(claim, quote, text):
    sources = SourceList()
    passages = passages_from(text)
    sources.add(passages)
    return bool(check_markers(f"{claim} [[{len(passages)}: {quote}]]", sources).open_claims)


@pytest.mark.parametrize("markers", MARKERS)
@pytest.mark.parametrize("bullet", ["", "- "])
@pytest.mark.parametrize(("lead_in", "is_confirmed"), [("Nie wolno:", False), ("Wolno:", True)])
def test_a_lead_in_denies_its_items_whatever_their_markers(markers, bullet, lead_in, is_confirmed):
    first, second = markers.split()
    text = f"{lead_in}\n{bullet}{first} palić tytoniu\n{bullet}{second} podawać leku dożylnie"
    printed = second if len(second) > 1 else "-"
    for quote in ("podawać leku dożylnie", f"{printed} podawać leku dożylnie"):
        assert passes("Należy podawać lek dożylnie", quote, text) == is_confirmed
        assert passes(f"{lead_in}\n- podawać leku dożylnie", quote, text)


@pytest.mark.parametrize(
    ("above", "is_found"),
    [
        ("1. Nie wolno:\na) palić\nb) ", False),
        ("Nie wolno\na) palić\nb) ", False),
        ("Nie wolno:\n\na) palić w sali ani\nna korytarzu\n\nb) ", False),
        ("Nie wolno:\n1. palić\n- w sali\n2. ", False),
        ("Nie wolno:\n1. U dzieci\na) ", False),
        ("Nie wolno:\n" + "- palić tytoniu w sali chorych\n" * 30 + "- ", False),
        ("Nie wolno: a) palić, b) ", False),
        ("Nie wolno: palić, biegać, ", False),
        ("- Nie wolno:\n  - żuć\n  - ", False),
        ("# Czego nie wolno robić\n\n- palić\n- ", False),
        ("- Lek bez recepty\n  - ", True),
        ("Chorzy, których nie wolno budzić:\n- ", True),
        ("Należy: a) wietrzyć, b) ", True),
        ("1. Nie wolno:\na) palić\n2. ", True),
        ("1. Nie wolno:\na) palić\n2. Należy\na) ", True),
        ("Nie wolno:\na) palić\nNależy:\na) ", True),
        ("Nie wolno palić.\na) ", True),
    ],
)
def test_only_an_items_own_lead_ins_deny_it(above, is_found):
    assert passes("Podaje się lek", "podawać leku", f"{above}podawać leku") == is_found
