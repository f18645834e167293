import pytest

from resources.citations.markers import check_markers
from resources.citations.quotes import find_quote
from resources.citations.sources import SourceList
from resources.passages import Passage

MARKERS = ["a) b)", "a. b.", "A. B.", "A) B)", "(a) (b)", "i. ii.", "I. II.", "1. 2.", "1) 2)"]
MARKERS += ["(1) (2)", "2.1. 2.2.", "- -", "• •", "➢ ➢", "+ +", "— —", "\uf0b7 \uf0b7"]


@pytest.mark.parametrize("markers", MARKERS)
@pytest.mark.parametrize("bullet", ["", "- "])
@pytest.mark.parametrize(("lead_in", "is_confirmed"), [("Nie wolno:", False), ("Wolno:", True)])
def test_a_lead_in_denies_its_items_whatever_their_markers(markers, bullet, lead_in, is_confirmed):
    first, second = markers.split()
    text = f"{lead_in}\n{bullet}{first} palić tytoniu\n{bullet}{second} podawać leku dożylnie"
    sources = SourceList()
    sources.add([Passage("note://1", "Zasady", 1, "pl", 0, None, "", "", text)])
    for quote in ("podawać leku dożylnie", f"{second} podawać leku dożylnie"):
        cited = check_markers(f"Należy podawać lek dożylnie [[1: {quote}]]", sources)
        assert bool(cited.citations) == is_confirmed


@pytest.mark.parametrize(
    ("above", "is_found"),
    [
        ("1. Nie wolno:\na) palić\nb) ", False),
        ("Nie wolno\na) palić\nb) ", False),
        ("Nie wolno:\n\na) palić w sali ani\nna korytarzu\n\nb) ", False),
        ("Nie wolno:\n1. palić\n- w sali\n2. ", False),
        ("Nie wolno:\n1. U dzieci\na) ", False),
        ("Nie wolno:\n" + "- palić tytoniu w sali chorych\n" * 30 + "- ", False),
        ("1. Nie wolno:\na) palić\n2. ", True),
        ("1. Nie wolno:\na) palić\n2. Należy\na) ", True),
        ("Nie wolno:\na) palić\nNależy:\na) ", True),
        ("Nie wolno palić.\na) ", True),
    ],
)
def test_only_an_items_own_lead_ins_deny_it(above, is_found):
    assert bool(find_quote("podawać leku", f"{above}podawać leku")) == is_found
