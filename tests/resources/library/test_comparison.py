import pytest

from resources.blocks.model import Block, Kind, Page, Run, Style
from resources.blocks.stored_text import page_from_text
from resources.citations.citation import Citation
from resources.extraction.markdown.lines import page_from_markdown
from resources.library.rereading.comparison import Comparison

AROUND = (
    "# Leki\n\nTramadol podaje się w dawce 50 mg doustnie.\n\n{}\n\nKontroluj oddech co 15 minut."
)


def compare(quote, new, old=None):
    before = page_from_text(AROUND.format(old or quote))
    after = Page(page_from_markdown(AROUND.format(new)).blocks)
    return Comparison([before], [after]), Citation("material://1", "Leki", None, quote)


@pytest.mark.parametrize(
    ("quote", "new", "shown"),
    [
        ("Fentanyl podaje się w dawce 50 mg.", "Fentanyl podaje się w dawce 50 µg.", None),
        ("Fentanyl 50 mg, tramadol 50 mg", "Fentanyl 50 µg, tramadol 50 mg", None),
        ("Dawka atropiny to 10,5 mg", "Dawka atropiny to ~~1~~0,5 mg", "Dawka atropiny to 0,5 mg"),
        ("Leukocyty: 4–10 × 109/l", "Leukocyty: 4–10 × 10⁹/l", None),
        ("Liczba komórek sięga 10", "Liczba komórek sięga 10⁹", None),
        ("Podaj 11/2 tabletki rano", "Podaj 1½ tabletki rano", None),
        ("Gorączka to temperatura 38 °C", "Gorączka to temperatura ≥ 38 °C", None),
        ("Potas we krwi: 45 mmol/l", "Potas we krwi: [?]", None),
        ("| Fentanyl | 50 mg |", "| Fentanyl | 50 µg |", None),
        ("Heparynę wstrzykuje się w udo.", "~~Heparynę wstrzykuje się w udo.~~", ""),
        ("Heparyna: 5000 j.m. podskórnie", "~~Heparyna: 5000 j.m. podskórnie~~", ""),
    ],
)
def test_a_changed_quote_is_found_with_its_new_reading(quote, new, shown):
    comparison, citation = compare(quote, new)
    assert comparison.has_changed(citation)
    assert comparison.new_reading(citation) == (new if shown is None else shown)


@pytest.mark.parametrize(
    ("quote", "new"),
    [
        ("Morfina: 10 mg co 4 godziny", "**Morfina:** 10 mg co 4 godziny"),
        ("Morfma dziala w dawce 10mg", "Morfina działa w dawce 10 mg"),
        ("Morfina 10 mg dożylnie", "| Morfina | 10 mg | dożylnie |"),
        ("- 1. Morfina 10 mg\n- 2. Kodeina 30 mg", "a) Morfina 10 mg\nb) Kodeina 30 mg"),
        ("Blokuje receptory b w sercu", "Blokuje receptory β w sercu"),
    ],
)
def test_a_quote_whose_quantities_stand_has_not_changed(quote, new):
    comparison, citation = compare(quote, new)
    assert not comparison.has_changed(citation)


def test_an_equal_line_under_another_drug_does_not_hide_the_change():
    old = "Kodeina\n\nDawka wynosi 30 mg.\n\nFentanyl\n\nDawka wynosi 30 mg."
    comparison, citation = compare("Dawka wynosi 30 mg.", f"{old[:-3]}µg.", old)
    assert comparison.has_changed(citation)
    assert comparison.new_reading(citation) == "Dawka wynosi 30 µg."


def test_a_quote_that_was_never_there_has_not_changed():
    comparison, citation = compare("Fentanyl: 7 mg", "Fentanyl: 50 µg", "Fentanyl: 50 mg")
    assert not comparison.has_changed(citation)


def subject_after(quote, old, new):
    after = new if isinstance(new, Page) else page_from_text(new)
    citation = Citation("material://1", "Leki", None, quote)
    return Comparison([page_from_text(old)], [after]).new_subject(citation)


ADULT, CHILD = "0,5 mg domięśniowo", "0,15 mg domięśniowo"
COLUMNS = f"# Adrenalina\n## Dorośli\n{ADULT}\n## Dzieci\n{CHILD}"


@pytest.mark.parametrize(
    ("old", "subjects"),
    [
        (f"# Adrenalina\nDorośli\nDzieci\n{ADULT}\n{CHILD}", ["Adrenalina › Dorośli", ""]),
        (
            f"# Adrenalina\n{ADULT}\n{CHILD}\nDorośli\nDzieci",
            ["Adrenalina › Dorośli", "Adrenalina › Dzieci"],
        ),
        (f"Adrenalina\nDorośli\n{ADULT}\nDzieci\n{CHILD}", ["", ""]),
        (f"Dzieci\n{CHILD}\nDorośli\n{ADULT}\nAdrenalina", ["", ""]),
        (f"# Adrenalina\nDoros1i\n{ADULT}\nDzieci\n{CHILD}", ["", ""]),
    ],
)
def test_a_quantity_has_a_new_subject_only_if_it_stood_under_another(old, subjects):
    assert [subject_after(quote, old, COLUMNS) for quote in (ADULT, CHILD)] == subjects


def with_footnote(words, note):
    sign = Run("1", Style.FOOTNOTE_SIGN, link="1")
    blocks = page_from_text("# Morfina\n# Fentanyl\nPlaster.").blocks
    blocks.insert(1, Block(Kind.PARAGRAPH, (Run(words), sign)))
    return Page([*blocks, Block(Kind.FOOTNOTE, (Run(note),), marker="1")])


@pytest.mark.parametrize(
    ("note", "subject"), [("U starszych 5 mg.", "Morfina › Doustnie"), ("Ostrożnie.", "")]
)
def test_a_footnote_with_a_quantity_has_a_new_subject_at_its_sign(note, subject):
    old = f"# Morfina\nDoustnie\n# Fentanyl\nPlaster.\n{note}"
    assert subject_after(note, old, with_footnote("Doustnie", note)) == subject


@pytest.mark.parametrize(
    ("quote", "words", "has_changed"),
    [
        ("Dawka wynosi 20 mg¹", "Dawka wynosi 20 mg", False),
        ("Dawka wynosi 20 mg1", "Dawka wynosi 20 mg", False),
        ("1 U starszych 5 mg.", "Doustnie", False),
        ("Liczba dawek to 21", "Liczba dawek to 2", True),
        ("Dawka wynosi 20 mg¹", "Dawka wynosi 20 µg", True),
    ],
)
def test_the_number_of_a_footnote_is_no_quantity(quote, words, has_changed):
    comparison = Comparison([page_from_text(quote)], [with_footnote(words, "U starszych 5 mg.")])
    assert comparison.has_changed(Citation("material://1", "Leki", None, quote)) == has_changed
