import pytest

from resources.citations.html import render_cited
from resources.citations.markers import check_markers
from resources.citations.sources import SourceList
from tests.support.documents import passages_from

EXAM = "1. Co podaje się w hipoglikemii?\na) insulinę dożylnie\nb) glukozę doustnie ✓\nc) wodę"


def reason(claim, source, quote=None):
    sources = SourceList()
    sources.add(passages_from(source))
    quote = quote or source.rpartition("\n")[2]
    [citation] = check_markers(f"{claim} [[1: {quote}]]", sources).citations
    assert citation.status == ("doubted" if citation.reason else "unchecked")
    return citation.reason


@pytest.mark.parametrize(
    ("source", "true", "false", "named"),
    [
        ("Nie podawać potasu.", "Potasu nie podaje się.", "Należy podawać potas.", "negation"),
        ("Lek przenika do mleka.", "Lek trafia do mleka.", "Lek nie przenika tam.", "negation"),
        ("Nie przekraczać 3 g.", "Maksymalnie 3 g.", "Można przekraczać 3 g.", "negation"),
        ("Śledziona leży po lewej.", "Jest z lewej.", "Leży po prawej.", "“prawej”"),
        ("Grozi hiponatremią.", "Daje hiponatremię.", "Daje hipernatremię.", "“hiponatremią”"),
        ("Zwiększa diurezę.", "Nasila diurezę.", "Zmniejsza diurezę.", "“Zwiększa”"),
        ("Agonista receptora.", "Pobudza receptor.", "To antagonista.", "“Agonista”"),
        ("Brać przed jedzeniem.", "Po leku się je.", "Brać po jedzeniu.", "“przed”"),
        ("Podaje się s.c. w brzuch.", "Podaje się podskórnie.", "Podaje się i.v.", "“s.c.”"),
        ("# Diclofenac\n\nDrażni żołądek.", "Diklofenak drażni.", "Naproksen drażni.", "Naproksen"),
        ("Podaj epinefrynę.", "Podaje się adrenalinę.", "Daj noradrenalinę.", "noradrenalinę"),
        ("# Dorośli\n\nDawka to 2 g.", "Dorosłym 2 g.", "Dzieciom 2 g.", "“Dzieciom”"),
        ("Dawka dobowa to 3 g.", "Do 3 g na dobę.", "Do 3 g na godzinę.", "3 g na godzinę"),
        ("Raz 1 g, dawka dobowa 3 g.", "Raz 1 g.", "1 g na dobę.", "1 g na dobę"),
        ("Podaje się 2 mg i.m. raz na dobę.", "2 mg na dobę.", "2 mg na godzinę.", "2 mg"),
    ],
)
def test_code_doubts_the_false_claim_and_not_the_true_one(source, true, false, named):
    assert named in reason(false, source)
    assert not reason(true, source)


@pytest.mark.parametrize("quote", ["insulinę dożylnie", "glukozę doustnie"])
def test_an_option_of_an_exam_question_proves_nothing(quote):
    assert "exam question" in reason(f"Podaje się {quote}.", EXAM, quote)


def test_a_quote_with_an_unsure_quantity_proves_nothing():
    assert "could not be read" in reason("Lek podaje się rano.", "Rano podaje się [?] leku.")


@pytest.mark.parametrize(
    ("source", "true", "false", "claim"),
    [
        ("# Wskazania\n\nsilny ból", "## Wskazania\n\n", "## Przeciwwskazania\n\n", "Silny ból"),
        ("# Przeciwwskazania\n\nostra astma", "Kiedy uważać:\n- ", "Wskazania:\n- ", "astma"),
        (
            "# Działania niepożądane\n\nsuchy kaszel",
            "# Wskazania i skutki uboczne\n\n",
            "# Wskazania i skutki uboczne\n\n**Wskazania**\n\n- ",
            "kaszel",
        ),
        ("# Morfina\n\nPodaj 10 mg", "# Morfina a fentanyl\n\n", "# Fentanyl\n\n", "10 mg"),
        ("# Morfina\n\nDorośli: 10 mg", "# Morfina\n\n", "# Fentanyl\n\n", "Dorosłym 10 mg"),
        ("# Dorośli\n\nPodaj 10 mg", "Dawka:\n- ", "U dzieci:\n- ", "10 mg"),
    ],
)
def test_a_true_line_under_a_false_heading_is_doubted(source, true, false, claim):
    assert reason(false + claim, source)
    assert not reason(true + claim, source)


@pytest.mark.parametrize(
    ("heading", "is_ban"),
    [
        ("Jak zdać farmakologię i nie zwariować", False),
        ("Co robić, żeby nie zaszkodzić", False),
        ("O czym nie wolno zapomnieć", False),
        ("Jak nie należy postępować", True),
        ("Aby nie zaszkodzić, nie wolno", True),
    ],
)
def test_a_heading_denies_what_is_under_it_only_if_it_is_a_ban(heading, is_ban):
    assert bool(reason("Podaje się nalokson.", f"# {heading}\n\nPodać nalokson.")) == is_ban


@pytest.mark.parametrize("quote", ["Podaj 10 mg leku", "Nie ma tego w źródle"])
def test_the_warning_of_a_marker_after_a_rows_last_bar_is_shown(quote):
    sources = SourceList()
    sources.add(passages_from("Podaj 10 mg leku."))
    raw = f"| Lek | Dawka |\n|---|---|\n| Alfa | 20 mg | [[1: {quote}]]\n| Beta | brak |"
    assert "badge warning" in render_cited(check_markers(raw, sources))
