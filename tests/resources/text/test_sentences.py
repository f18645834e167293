import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from resources.text.sentences import ends_sentence, sentence_spans


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Podaje się np. Paracetamol.", "Waży ok. 300 g.", "To tzw. Dawka nasycająca."],
        ["Give 0.5 mg, e.g. Atropine.", "Is it enough?", "Yes!"],
        ["Dawka to 0,5 mg.", "Nie wolno jej podwajać."],
        ["Podaj 1 mg i.v. co 3 min. w bolusie.", "Odczekaj 5 min.", "Oceń tętno."],
        ["Dawka wynosi maks. 4 g, min. 1 g (zob. s. 12).", "pH krwi spada."],
        ["Opisał to Z. Religa.", "Brakuje witaminy D.", "Ma 37 °C.", "Kości miękną."],
        ["Brakuje żelaza.", "Witamina C.", "Ułatwia wchłanianie."],
        ["Zakażenie E. coli jest częste.", "„Boli?”", "Tak."],
        ["Nie podawaj\nAspiryny dzieciom.", "Grozi to\nzespołem Reye’a."],
    ],
)
def test_sentences_end_only_where_a_reader_would_stop(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize(
    "lines",
    [
        ["## Leki", "Dwie grupy:", "- pierwsza, która\n  się zawija", "- druga"],
        ["1. Umyj ręce", "2. Załóż rękawice"],
        ["| Lek | Dawka |", "| Atropina. Dożylnie | 0,5 mg |"],
        ["Tętno 60–100", "Oddech 12–20", "Saturacja 95%"],
    ],
)
def test_headings_items_rows_and_jotted_lines_stand_alone(lines):
    assert sentences("\n".join(lines)) == lines


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(alphabet="aA1. \n\t-|#?\xa0", max_size=40))
def test_sentences_hold_everything_but_white_space(text):
    found = sentences(text)
    assert all(each and each == each.strip() for each in found)
    assert "".join("".join(found).split()) == "".join(text.split())


def test_an_abbreviation_does_not_end_a_sentence():
    assert all(map(ends_sentence, ["Podaj 5 mg.", "„Czy boli?” ", "**Koniec.**", "Tak jest.¹²"]))
    assert not any(map(ends_sentence, ["", "Podaj lek, np.", "Leki:", "Podaj 5"]))


def test_a_lettered_item_stands_alone_but_a_wrapped_species_does_not():
    text = "wywołuje je\nE. coli oraz:\nA. Wirusy\nB. Grzyby"
    found = [text[start:end] for start, end in sentence_spans(text)]
    assert found == ["wywołuje je\nE. coli oraz:", "A. Wirusy", "B. Grzyby"]


@pytest.mark.parametrize("text", ["Blokuje rec. H1 w skórze.", "Poraża n. VII po lewej."])
def test_a_clinical_abbreviation_ends_no_sentence(text):
    assert sentence_spans(text) == [(0, len(text))]
