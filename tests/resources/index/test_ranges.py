import pytest

from resources.extraction.result import OutlineEntry
from resources.index.ranges import select_passages
from resources.search.finding import search
from tests.support.documents import book, note
from wolfmed.errors import UserError

OUTLINE = [
    OutlineEntry("Rozdział 1. Układ krążenia", 1, 2),
    OutlineEntry("1.1 Podsumowanie", 2, 3),
    OutlineEntry("Rozdział 2. Układ oddechowy", 1, 4),
    OutlineEntry("2.1 Podsumowanie", 2, 5),
]
PAGES = ["Tom a.", "Tom b.", "Tom c.", "Tom d.\n\n# Układ oddechowy\n\nTom e.", "Tom f."]


@pytest.fixture
def atlas(room):
    return book(room, PAGES, labels=["i", "1", "2", "3", "4"], outline=OUTLINE)


def letters(*resources, **limits):
    return "".join(each.text[-2] for each in select_passages(resources, **limits))


@pytest.mark.parametrize(
    ("pages", "expected"),
    [("", "abcdef"), ("1-2", "bc"), (" 4, 1 – 2 ", "bcf"), ("I-1", "ab"), ("03;", "de")],
)
def test_pages_are_the_printed_ones(atlas, pages, expected):
    assert letters(atlas, pages=pages) == expected


def test_without_labels_pages_count_in_the_file_and_notes_are_not_limited(room):
    assert letters(book(room, PAGES), note(room, "Tom z."), pages="2-3") == "bcz"


@pytest.mark.parametrize(
    ("chapter", "expected"),
    [
        ("1", "bcd"),
        ("ROZDZIAL 2", "ef"),
        ("rozdział II", "ef"),
        ("1.1", "cd"),
        ("uklad krazenia", "bcd"),
        ("krążenie", "bcd"),
    ],
)
def test_a_chapter_is_found_by_number_or_words(atlas, chapter, expected):
    assert letters(atlas, chapter=chapter) == expected


def test_unnumbered_chapters_are_counted_below_the_title(room):
    text = "# Atlas\n\n## Serce\n\nTom a.\n\n## Płuca\n\nTom b.\n\n### Opłucna\n\nTom c."
    assert letters(note(room, text), chapter="2") == "bc"


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        ({"pages": "dużo"}, "not a range of pages"),
        ({"pages": "1-"}, "not a range of pages"),
        ({"pages": "3-1"}, "ends before it starts"),
        ({"pages": "2-99"}, "no page 99. Its pages run from i to 4"),
        ({"chapter": "nerki"}, "no chapter “nerki”.*Układ krążenia; Rozdział 2"),
        ({"chapter": "7"}, "no chapter “7”"),
        ({"chapter": "podsumowanie"}, "Several chapters.*1.1 Podsumowanie; 2.1"),
    ],
)
def test_a_bad_limit_names_its_cause(atlas, limits, cause):
    with pytest.raises(UserError, match=cause):
        select_passages([atlas], **limits)


def test_a_search_keeps_to_its_pages_and_chapter(atlas):
    hits = search([atlas], "tom", pages="3-4", chapter="1")
    assert [(hit.passage.text, hit.passage.page_label) for hit in hits] == [("Tom d.", "3")]
