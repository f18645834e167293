import pytest

from resources.blocks.stored_text import page_from_text
from resources.index.parts import MAX_PASSAGE_CHARS
from tests.support.documents import passages_from

PROSE = "Serce tłoczy krew do naczyń przez całe życie człowieka. "


def split(*texts):
    return passages_from(*(page_from_text(text, at) for at, text in enumerate(texts, start=1)))


def test_a_long_page_becomes_slices_of_whole_sentences():
    text = " ".join(f"Zdanie numer {number} mówi o dawce ok. 0,5 mg." for number in range(200))
    pieces = split(text)
    assert " ".join(piece.text for piece in pieces) == text
    assert all(700 < len(piece.text) <= MAX_PASSAGE_CHARS for piece in pieces)
    assert all(piece.text.endswith("0,5 mg.") for piece in pieces)


def test_a_heading_is_carried_over_pages_and_a_passage_is_not():
    pieces = split("# Serce\n\nPierwsza.", "Druga.\n\n## Zastawki", "Trzecia.")
    assert [(piece.page, piece.heading, piece.text) for piece in pieces] == [
        (1, "Serce", "Pierwsza."),
        (2, "Serce", "Druga."),
        (3, "Serce › Zastawki", "Trzecia."),
    ]


def test_a_heading_with_nothing_under_it_is_kept():
    assert [piece.text for piece in split("# Tytuł", "# Dalej\n\nTekst.")] == ["Tytuł", "Tekst."]


def test_a_comment_in_code_is_no_heading():
    assert [piece.heading for piece in split("```\n# komentarz\n```\n\nTekst.")] == [""]


@pytest.mark.parametrize("unit", ["x", ".", "a.", "#", "słowo ", "A. "])
def test_a_giant_line_is_split_and_nothing_is_lost(unit):
    text = unit * (60_000 // len(unit))
    pieces = split(text)
    assert max(len(piece.text) for piece in pieces) <= MAX_PASSAGE_CHARS
    assert "".join(piece.text for piece in pieces).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(
    "text",
    [
        "# Spis treści\n\nSerce 3\n\nZawał serca 9",
        "Serce ........ 3\n\nPłuca . . . . . 9\n\nNerki ........ 15",
        "## Bibliografia\n\nNowak, A. (2001). Serce i naczynia w praktyce lekarza. Warszawa.",
        "Nowak A. Serce. Kardiol. 2001;12:3.\n\n" * 4,
        "Nowak, A. (2001). Serce. Warszawa.\n\n" * 4,
        "# Index\n\naorta, 12, 40\n\natrium, 7",
        "© 2020 Wydawnictwo. ISBN 978-83-000-0000-0",
        "> Sample material written by a language model.",
    ],
)
def test_a_books_apparatus_is_not_prose(text):
    assert [piece.is_prose for piece in split(text)] == [False]


@pytest.mark.parametrize(
    "text",
    [
        "| Atropina | 1 |\n| Adrenalina | 2 |\n| Amiodaron | 300 |",
        "- Tętno 60\n- Oddech 12\n- Saturacja 95",
        "# Indeks masy ciała\n\nNorma 18,5–24,9",
        "Opisał to Nowak (2001). Potem Kowal (2003). Ostatnio Lis (2010). Wszyscy są zgodni.",
        "Badali to Nowak (2001), Kowal (2003) i Lis (2010). " + PROSE,
    ],
)
def test_tables_lists_and_cited_prose_are_prose(text):
    assert [piece.is_prose for piece in split(text)] == [True]


def test_prose_that_follows_the_contents_without_a_heading_is_prose():
    pieces = split("# Spis treści\n\nSerce 3", PROSE * 5)
    assert [piece.is_prose for piece in pieces] == [False, True]
